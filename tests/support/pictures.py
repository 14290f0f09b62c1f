"""Reading a proof's picture off a page."""


def drawn(scope, face, step=None):
    """The cells, as "x y", with a face that fits this selector: at one step, or at any."""
    at = f'[data-in~="{step}"]' if step else ""
    faces = scope.select(f"td .face{face}{at}")
    return {one.parent["aria-label"].partition(",")[0] for one in faces}
