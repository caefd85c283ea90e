from django.urls import path

from lifecomb.web.remote import services

urlpatterns = [
    path("recipe", services.recipe),
    path("frame", services.frame),
    path("export", services.export),
]
