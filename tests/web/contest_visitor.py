"""What the tests of a contest's pages share."""

HOSTILE = "=<img src=x onerror=alert(1)>"


def sign_in(visit, contest, token, path, **options):
    visitor = visit(contest, path, **options)
    visitor.page.get_by_role("main").get_by_role("link", name="Sign in").click()
    visitor.field("Token").fill(f" {token} ")
    visitor.button("Sign in").click()
    return visitor


def line(visitor, name):
    return visitor.page.get_by_role("listitem", name=name, exact=True)
