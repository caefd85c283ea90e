from django.urls import path

from lifecomb.web.classroom import pupils, teaching

urlpatterns = [
    path("", pupils.door, name="class"),
    path("desk/<int:seat>/<int:number>/", pupils.at_desk, name="desk"),
    path("new/", teaching.new, name="new-class"),
    path("<int:number>/", teaching.watch, name="classroom"),
    path("<int:number>/now", teaching.now, name="class-now"),
    path("<int:number>/code/", teaching.projector, name="class-code"),
    path("<int:number>/results.csv", teaching.results, name="class-results"),
    path("<int:number>/close/", teaching.set_closed, {"closed": True}, name="close-class"),
    path("<int:number>/open/", teaching.set_closed, {"closed": False}, name="open-class"),
    path("<int:number>/delete/", teaching.delete, name="delete-class"),
    path("<int:number>/pupils/<int:seat>/", teaching.pupil, name="pupil"),
    path("<int:number>/pupils/<int:seat>/remove/", teaching.remove, name="remove-pupil"),
    path("<int:number>/pupils/<int:seat>/let-back/", teaching.let_back, name="let-pupil-back"),
]
