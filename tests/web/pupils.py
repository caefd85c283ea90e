"""A pupil without a browser, who sends the moves that the page would."""

from django.test import Client


class Desk:
    def __init__(self, path, client=None):
        self.path, self.client, self.progress, self.view = path, client or Client(), None, {"turn": 0}
        self.play("look")

    def send(self, do, **move):
        body = {"move": {"do": do, "turn": self.view["turn"], **move}, "progress": self.progress}
        return self.client.post(self.path, body, content_type="application/json")

    def play(self, do, **move):
        """The news."""
        response = self.send(do, **move)
        assert response.status_code == 200, response.text
        answer = response.json()
        self.view, self.progress = answer["view"], answer.get("progress")
        return answer["news"]

    @property
    def white(self):
        return {tuple(cell) for cell in self.view["white"]}
