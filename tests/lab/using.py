"""Ways into the Lab for the window's driver."""


def settle(app):
    """Wait until the view has its answer, and every board in it is drawn."""
    app.until(lambda: app.screen.desk.searcher is not None)
    app.frame()
    app.until(lambda: app.screen.view is None or not app.screen.view.busy)
    app.until(lambda: not app.frame())


def open_lab(app, name, view="Tree", position=None):
    app.shell.open_lab(name)
    desk = app.screen.desk
    if position is not None:
        desk.take_up((desk.game.position(position),), desk.setup)
    app.frame()
    app.click(f"View: {view}")
    settle(app)
    return app.screen.view
