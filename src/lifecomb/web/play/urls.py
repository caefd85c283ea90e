from django.urls import path

from lifecomb.web.play import pages, services

urlpatterns = [
    path("", pages.home, name="home"),
    path("samples/", pages.samples, name="samples"),
    path("samples/<slug:slug>/", pages.sample, name="sample"),
    path("colony/", pages.colony, name="colony"),
    path("hexlife/", pages.hexlife, name="hexlife"),
    path("play/load", services.load),
    path("play/sample", services.sample),
    path("play/rule", services.rule),
    path("play/count", services.count),
    path("play/export", services.export),
    path("play/pictures/<slug:slug>.svg", services.picture, name="picture"),
]
