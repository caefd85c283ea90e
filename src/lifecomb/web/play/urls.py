from django.urls import path

from lifecomb.web.play import views

urlpatterns = [
    path("", views.home, name="home"),
    path("play/load", views.load, name="load"),
]
