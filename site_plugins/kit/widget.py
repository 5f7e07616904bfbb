"""A widget is a pure function from its state to its view; its signature is its form."""

import inspect
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout, suppress
from typing import Any, NamedTuple, overload

from site_plugins.kit.display import as_view, showing_figures
from site_plugins.kit.display.transcript import Transcript
from site_plugins.kit.form import Control, Form, control
from site_plugins.kit.html import View, tag
from site_plugins.kit.words import tr


class Reply(NamedTuple):
    """What the page needs to show one state. `state` is the state that was really drawn."""

    html: str
    state: dict[str, str]
    notice: str
    effects: dict[str, object]


class _Drawing(NamedTuple):
    form: Form
    html: str
    values: dict[str, Any]
    refused: list[str]


class Widget:
    """A function with a control for each parameter. Make one with `@widget`."""

    def __init__(
        self,
        function: Callable[..., object],
        source: Callable[..., Any] | None = None,
        *,
        live: bool = True,
    ):
        self.function, self.live = function, live
        self.source = source or function
        self.name = self.source.__name__
        title, _, self.hint = (inspect.getdoc(self.source) or "").partition("\n\n")
        self.title = " ".join(title.split())
        self.controls: dict[str, Control] = {}
        self.defaults: dict[str, Any] = {}
        parameters = inspect.signature(function, eval_str=True).parameters
        self.infers_controls = not all(map(_named_control, parameters.values()))
        for name, parameter in parameters.items():
            self.controls[name], self.defaults[name] = _control_of(parameter)
        self.defaults = self.checked(self.defaults)

    def __call__(self, **values: Any) -> View:
        """The view of a state, with the controls that the page shows."""
        return View(self.reply(self.name, self.texts(self.checked(values))).html)

    def __repr__(self) -> str:
        return f"<{self.call or self.name}{self.title and ': '}{self.title}>"

    def _repr_html_(self) -> str | None:
        from pgm_core.display import as_html

        return as_html(self)

    @property
    def call(self) -> str:
        """The call that draws its first state, or nothing for a question, whose state is hidden."""
        values = {
            name: getattr(it, "__name__", None) or repr(it) for name, it in self.defaults.items()
        }
        written = ", ".join(f"{name}={text}" for name, text in values.items())
        return f"{self.name}({written})" if self.source is self.function else ""

    def checked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The author's `values`, as their controls would give them."""
        checked = {}
        for name, value in values.items():
            if (kind := self.controls.get(name)) is None:
                known = ", ".join(self.controls) or "none"
                raise ValueError(f"{self.name} has no parameter {name!r}. It has: {known}.")
            try:
                text = value if isinstance(value, str) else kind.format(value)
                checked[name] = kind.parse(text, self.defaults[name])
            except TypeError:
                problem = f"{name} is {value!r}, which does not suit a {type(kind).__name__}."
                raise ValueError(problem) from None
            except ValueError as rule:
                remedy = " Give the control a finer step=." if "in steps of" in str(rule) else ""
                raise ValueError(f"{name} is {value!r}, but must be {rule}.{remedy}") from None
        return checked

    def texts(self, values: Mapping[str, Any]) -> dict[str, str]:
        """The whole state as the page holds it, with defaults for what `values` leaves out."""
        state = {**self.defaults, **values}
        return {name: kind.format(state[name]) for name, kind in self.controls.items()}

    def values_of(self, state: Mapping[str, str]) -> dict[str, Any]:
        """The parameters of a state that has been drawn."""
        try:
            return self.defaults | self.checked(state)
        except ValueError:  # Only a drawing can tell whether an altered control admits it.
            return self._drawing(self.name, state, self.defaults).values

    def reply(
        self, figure: str, state: Mapping[str, str], start: Mapping[str, str] | None = None
    ) -> Reply:
        """Draw `state` in the figure with this id, whose defaults on its page are `start`."""
        defaults = {**self.defaults, **self.checked(start or {})}
        form, html, values, refused = self._drawing(figure, state, defaults)
        return Reply(html, self._settled(form, values), " ".join(refused), form.effects)

    def _drawing(
        self, figure: str, state: Mapping[str, str], defaults: Mapping[str, Any]
    ) -> _Drawing:
        values, refused = self._read(state, self.controls, defaults)
        form, html = self._draw(figure, defaults, values)
        # Only a drawing shows how its controls were altered, and each may depend on another.
        for _ in form.altered:
            offered, refused = self._read(state, self.controls | form.altered, defaults)
            if offered == values:
                break
            values = offered
            form, html = self._draw(figure, defaults, values)
        return _Drawing(form, html, values, refused)

    def _read(
        self, state: Mapping[str, str], drawn: Mapping[str, Control], defaults: Mapping[str, Any]
    ) -> tuple[dict[str, Any], list[str]]:
        """The values that the `drawn` controls take from `state`, and a notice for each refused."""
        values, refused = dict(defaults), []
        for name, kind in drawn.items():
            try:
                if name in state:
                    values[name] = self._parse(name, state[name], kind, defaults[name])
            except ValueError as rule:
                label = name if "$" in kind.label else kind.label
                # Translators: #2 is a rule, such as "a number from 1 to 9".
                notice = tr("“#1” must be #2, so it is back at its default.", label, str(rule))
                refused.append(notice)
            if kind is not self.controls[name]:
                values[name] = kind.nearest(values[name])
        return values, refused

    def _parse(self, name: str, text: str, drawn: Control, default: Any) -> Any:
        """A parameter takes what its control admits as declared, and also as it was drawn."""
        if drawn is not self.controls[name]:
            with suppress(ValueError):
                return self.controls[name].parse(text, default)
        return drawn.parse(text, default)

    def _draw(
        self, figure: str, defaults: Mapping[str, Any], values: Mapping[str, Any]
    ) -> tuple[Form, str]:
        with Form(figure, self.controls, defaults, values).open() as form:
            view = self._view(values)
            unplaced = [control(name) for name in self.controls if name not in form.placed]
        html = tag("div", unplaced, class_="pgm-controls", id=f"{figure}--controls").html
        return form, html + tag("div", view, data_output=True, id=f"{figure}--output").html

    def _view(self, values: Mapping[str, Any]) -> View:
        """What the function returns, after any figures that it leaves to pyplot.

        Unless it returns a view, what it prints is shown too, as under `interact`.
        """
        printed = Transcript()
        try:
            with redirect_stdout(printed), showing_figures(printed.show):
                result = self.function(**values)
        except BaseException:
            sys.stdout.write(printed.getvalue())
            raise
        if isinstance(result, View):
            sys.stdout.write(printed.getvalue())
            views = [*filter(None, [as_view(it) for _, it in printed.shown]), result]
        else:
            from site_plugins.kit.display.returned import views_of

            views = views_of(result, printed.in_order())
        if not views:
            raise TypeError(
                f"{self.name} returned {type(result).__name__}, not a view. "
                "Return one such as sentence(...), a Matplotlib figure or a DataFrame, or several "
                "in column(...); a question goes under @question."
            )
        return views[0] if len(views) == 1 else tag("div", views, class_="pgm-column")

    def _settled(self, form: Form, given: Mapping[str, Any]) -> dict[str, str]:
        """The state that was drawn. The next touch sends it back, so it has to be admitted."""
        texts = form.texts(form.values)
        for name, value in form.values.items():
            if value is not given[name] and self.controls[name].shared:
                drawn = form.altered.get(name, self.controls[name])
                try:
                    self._parse(name, texts[name], drawn, form.defaults[name])
                except ValueError as rule:
                    problem = f"settle gave {name} the value {value!r}, but it must be {rule}."
                    raise ValueError(problem) from None
        return texts


@overload
def widget(function: Callable[..., object], /, *, live: bool = True) -> Widget: ...
@overload
def widget(*, live: bool = True) -> Callable[[Callable[..., object]], Widget]: ...
def widget(
    function: Callable[..., object] | None = None, /, *, live: bool = True
) -> Widget | Callable[[Callable[..., object]], Widget]:
    """Make a function a demo. Its docstring gives the title and, after a blank line, a hint.

    With `live=False`, the build draws every state, with any package, and the page needs no Python.
    """
    return Widget(function, live=live) if function else lambda it: Widget(it, live=live)


def _named_control(parameter: inspect.Parameter) -> Control | None:
    marks = getattr(parameter.annotation, "__metadata__", ())
    return next((mark for mark in marks if isinstance(mark, Control)), None)


def _control_of(parameter: inspect.Parameter) -> tuple[Control, Any]:
    """The parameter's control, and its first value."""
    if (named := _named_control(parameter)) is None:
        from site_plugins.kit.controls.defaults import inferred

        if found := inferred(parameter):
            return found
    elif not isinstance(named.label, str | View):
        raise TypeError(f'A control starts with its label, as in {type(named).__name__}("Size", …)')
    elif parameter.default is not parameter.empty:
        return named, parameter.default
    name = parameter.name
    raise TypeError(
        f"The parameter {name!r} needs a control and a default, as in "
        f'{name}: Annotated[int, Slider("Size", 1, 10)] = 5, or a plain default such as {name}=5, '
        f'{name}=True or {name}=["a", "b"].'
    )
