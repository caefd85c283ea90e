from lifecomb.web.gallery.models import Like
from tests.web.people import asks_to_sign_in, now


def test_another_user_likes_once_and_takes_it_back_once(other, staff, colony):
    staff.like(colony)
    for liked, count in [(1, 2), (1, 2), (0, 1), (0, 1)]:
        other.like(colony, liked)
        assert now(colony).likes == Like.objects.count() == count
        assert ('aria-pressed="true"' in other.reads("/featured/")) == liked


def test_the_owner_cannot_like(owner, colony):
    assert "You cannot like your own colony" in owner.like(colony).text
    assert "/like/" not in owner.reads("/featured/")
    assert now(colony).likes == 0


def test_a_stranger_is_asked_to_sign_in(stranger, colony):
    assert asks_to_sign_in(stranger.like(colony))
    assert stranger.post(f"/c/{colony.code}/like/", headers={"accept": "application/json"}).status_code == 401
    assert now(colony).likes == 0


def test_a_link_cannot_like_and_a_like_cannot_lead_off_the_site(other, colony):
    path = f"/c/{colony.code}/like/"
    assert other.get(path).status_code == 405
    assert other.post(path, {"next": "/featured/?sort=liked"}).url == "/featured/?sort=liked"
    assert other.post(path, {"next": "//elsewhere.invalid/"}).url == f"/c/{colony.code}/"
