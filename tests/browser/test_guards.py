"""Every browser test relies on `guarded_page` to notice these faults."""

import pytest

from .support import guarded_page


def test_an_uncaught_error_fails_the_test(browser):
    with pytest.raises(AssertionError, match="broken script"), guarded_page(browser) as page:
        page.set_content("<script>throw new Error('broken script')</script>")


def test_a_request_to_another_host_fails_the_test(browser):
    def visit():
        with guarded_page(browser) as page:
            page.route("**/*", lambda route: route.abort())
            page.set_content("<img src='http://other.invalid/logo.png'>")

    with pytest.raises(AssertionError, match=r"another host: http://other\.invalid/logo\.png"):
        visit()
