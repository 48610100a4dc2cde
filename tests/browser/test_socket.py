def test_a_page_opens_its_socket_on_the_port_that_served_it(server, open_page):
    page = open_page("about:blank")
    with page.expect_websocket() as opened:
        page.goto(server.url)
    assert opened.value.url.startswith(f"ws://127.0.0.1:{server.port}/_event")
