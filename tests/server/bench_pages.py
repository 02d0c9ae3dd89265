"""What the tests of the studio and the lab share."""


def without_charts(new_page, url):
    """Open a page, and spare it the loading of plotly."""
    page = new_page("about:blank")
    page.route("**/plotly.js", lambda route: route.fulfill(body="Plotly = {react() {}}"))
    page.goto(url)
    return page


def press(page, name):
    """A dialog's button, if it has one of that name."""
    page.get_by_role("button", name=name, exact=True).last.click()
