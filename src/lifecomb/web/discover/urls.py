from django.urls import path

from lifecomb.web.discover import views

urlpatterns = [
    path("discover/", views.discover, name="discover"),
    path("discover/soups/", views.soups, name="soups"),
    path("play/identify", views.identify),
]
