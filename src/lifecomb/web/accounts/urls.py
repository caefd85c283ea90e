from django.contrib.auth.views import LogoutView
from django.urls import path

from lifecomb.web.accounts import entering, own

urlpatterns = [
    path("", own.account, name="account"),
    path("register/", entering.Register.as_view(), name="register"),
    path("login/", entering.SignIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(next_page="featured"), name="logout"),
    path("forgot/", entering.ForgotPassword.as_view(), name="forgot"),
    path("reset/<uidb64>/<token>/", entering.ResetPassword.as_view(), name="reset"),
    path("password/", own.change_password, name="password"),
    path("email/", own.change_email, name="email"),
    path("tokens/new/", own.new_token, name="new-token"),
    path("tokens/<int:number>/revoke/", own.revoke_token, name="revoke-token"),
    path("delete/", own.delete_account, name="delete-account"),
]
