"""Demos of a trained VAE: its latent plane, a picture's round trip, and the weight of its KL."""

from functools import cache
from itertools import chain
from math import dist, nan
from typing import Annotated, Literal

from pgm_core import Gaussian, kl_divergence
from site_plugins.kit import (
    Axis,
    Choice,
    Circle,
    Ellipse,
    Label,
    Line,
    Markers,
    Points,
    Scale,
    Stroke,
    Strokes,
    Tone,
    View,
    button,
    column,
    fixed,
    named,
    painted,
    panel,
    pixels,
    plot,
    row,
    scene,
    sentence,
    toolbar,
    widget,
)

from ..common.points import Point, Positions
from .exam import WORKED as WORKED
from .network import (
    CAUSES,
    FACES,
    PRIOR,
    SIDE,
    TRAINED,
    decode,
    encode,
    latent_gaussian,
    log_likelihood,
    rows,
)

REACH = 3
PRIOR_RADIUS = 2.448  # Such a circle holds 95% of the prior.


@cache
def codes(beta: int) -> list[Gaussian]:
    """Each unseen face's q, from the VAE that was trained with this weight on its KL."""
    return list(map(latent_gaussian, TRAINED["runs"][str(beta)]["codes"]))


def examples() -> View:
    """Six of the machine's faces, side by side."""
    chosen = [rows(FACES[i]) for i in (45, 2, 27, 35, 12, 48)]
    strip = [[ink for it in lines for ink in (0, *it, 0)] for lines in zip(*chosen, strict=True)]
    framed = [[0] * len(strip[0]), *strip, [0] * len(strip[0])]
    # Outside a figure a picture has its own size, so each pixel is repeated.
    large = [[ink for ink in line for _ in range(4)] for line in framed for _ in range(4)]
    return pixels(large, "Six grainy faces, with different mouths.", scale=1)


def mood_tone(mood: float) -> Tone:
    return "blue" if mood > 0.1 else "orange" if mood < -0.1 else "grey"


@cache
def sketches() -> list[Circle | Line | Markers]:
    """A sketch of each unseen face at its code, except where it would cover another."""
    placed: dict[Point, list[float]] = {}
    for q, causes in sorted(zip(codes(1), CAUSES, strict=True), key=lambda it: -abs(it[1][0])):
        if all(dist(q.mean, other) > 0.56 for other in placed):
            placed[q.mean[0], q.mean[1]] = causes
    heads, mouths, eyes = [], [], []
    for (x, y), (mood, turn) in placed.items():
        heads.append(Circle((x, y), 0.27, tone=mood_tone(mood)))
        middle = x + 0.09 * turn
        eyes += [(middle - 0.08, y + 0.07), (middle + 0.08, y + 0.07)]
        mouths += [(middle + 0.04 * i, y - 0.09 + mood * (i * i - 5) / 100) for i in range(-3, 4)]
        mouths.append((nan, nan))
    return [*heads, Line(mouths, tone="grey", width=1.5), Markers(eyes, tone="grey", size=3.5)]


@widget
def latent_plane(
    z: Annotated[
        Positions, Points("z", (-REACH, REACH), (-REACH, REACH), fixed=True, tone="red")
    ] = ((0.45, -1.25),),
) -> View:
    """Every point of this plane is a face.

    Drag the red ring. The sketches show where some of the machine's faces belong, and the dashed
    circle holds 95% of the prior.
    """
    ((a, b),) = z
    plane = scene(
        Circle((0, 0), PRIOR_RADIUS, tone="grey", fill=0.06, outline="dashed", name="prior"),
        sketches(),
        Label((2.85, 0), "$z_1$", "grey"),
        Label((0, 2.8), "$z_2$", "grey"),
        x=(-3.1, 3.1),
        y=(-3.1, 3.1),
        height=330,
        edits="z",
        description="The latent plane, with frowns at the top, smiles at the bottom, and faces "
        "that turn as you move sideways.",
    )
    looks = nearest_face((a, b))
    face = pixels(rows(decode((a, b))), f"The decoder's picture, nearest to {looks}.", scale=9)
    words = "At $z = (#1, #2)$, the nearest of the machine's faces is **#3**."
    if dist((a, b), (0, 0)) > PRIOR_RADIUS:
        words += " The prior seldom comes this far, so training said little about it."
    return column(
        row(plane, panel("Each pixel's chance of ink", named(face, "decoder"))),
        sentence(words, fixed(a, 2), fixed(b, 2), looks),
    )


def nearest_face(z: Point) -> str:
    """Words for the unseen face whose code is nearest."""
    means = [outputs[:2] for outputs in TRAINED["runs"]["1"]["codes"]]
    mood, turn = CAUSES[means.index(min(means, key=lambda mean: dist(mean, z)))]
    mouth = "a smile" if mood > 0.1 else "a frown" if mood < -0.1 else "a straight face"
    return f"{mouth}, looking {'right' if turn > 0.1 else 'left' if turn < -0.1 else 'ahead'}"


STARTS = {"smile": FACES[47], "frown": FACES[1]}
STARTS["blank"] = [
    0 if 13 <= i // SIDE <= 19 and 5 <= i % SIDE <= 18 else ink for i, ink in enumerate(FACES[24])
]


@widget
def round_trip(
    face: Annotated[
        str,
        Choice("Face", {"smile": "Smile", "frown": "Frown", "blank": "No mouth"}, resets=["ink"]),
    ] = "smile",
    ink: Annotated[tuple[Stroke, ...], Strokes("Draw on the picture", SIDE, SIDE)] = (),
) -> View:
    """A whole picture is squeezed through two numbers.

    Draw on the first picture. Choose **No mouth** and give it a smile, and then try a moustache.
    """
    picture = painted(rows(STARTS[face]), ink, radius=1)
    x = list(chain(*picture))
    q = encode(x)
    reconstruction = sum(log_likelihood(x, z) for z in q.sample(4)) / 4
    divergence = kl_divergence(q, PRIOR)
    plane = scene(
        Circle((0, 0), 2, tone="grey", fill=0.06, outline="dashed", name="prior"),
        Label((0, 0), "Prior", "grey"),
        Label((0, 2.9), r"Encoded: $q(z \mid x)$", "blue", name="encoder"),
        Ellipse(q.mean, 2, covariance=q.covariance, fill=0.6, name="encoder"),
        x=(-3.2, 3.2),
        y=(-3.2, 3.2),
        height=192,
        description=f"The encoder's mean is {fixed(q.mean[0], 2)}, {fixed(q.mean[1], 2)}.",
    )
    words = "The reconstruction term is about #1, and the KL term #2. The ELBO is about **#3**."
    first, second = round(reconstruction), round(divergence)
    return column(
        row(
            panel("The picture, $x$", pixels(picture, "The picture", scale=8, draws="ink")),
            panel("", plane),
            panel("Its mean, decoded", pixels(rows(decode(q.mean)), "The reconstruction", scale=8)),
        ),
        toolbar(button("Undo", key="undo", ink=ink[:-1]), button("Clear", key="clear", ink=())),
        sentence(words, named(first, "reconstruction"), named(second, "kl"), first - second),
    )


VERDICTS = {
    0: "Nothing holds the codes to the prior, and each has shrunk to a point.",
    1: "An ordinary VAE. The codes are distinct, and together they fill the prior.",
    4: "The codes overlap, so the decoder must blur similar faces together.",
    12: "One coordinate has **collapsed** to the prior, and mood is forgotten.",
    40: "**Posterior collapse**: every face has the same code, which is the prior.",
}
KINDS: tuple[tuple[Tone, str, Literal["dot", "square", "triangle"]], ...] = (
    ("blue", "Smile", "dot"),
    ("grey", "Straight", "square"),
    ("orange", "Frown", "triangle"),
)


@cache
def terms(beta: int) -> tuple[float, float]:
    """The mean reconstruction and KL terms of the unseen faces."""
    divergence = sum(kl_divergence(q, PRIOR) for q in codes(beta)) / len(FACES)
    return TRAINED["runs"][str(beta)]["reconstruction"], divergence


@widget
def weigh_the_kl(beta: Annotated[int, Scale(r"Weight $\beta$", *VERDICTS)] = 1) -> View:
    """Five VAEs, each trained with a different weight on the KL term.

    Each ellipse is one face's $q$, out to one standard deviation.
    """
    faces = [(q, mood) for q, (mood, _) in zip(codes(beta), CAUSES, strict=True)]
    picture = plot(
        Circle(
            (0, 0), PRIOR_RADIUS, tone="grey", fill=0, outline="dashed", label="95% of the prior"
        ),
        [
            Ellipse(
                q.mean, covariance=q.covariance, tone=mood_tone(mood), fill=0.04, name=f"code{i}"
            )
            for i, (q, mood) in enumerate(faces)
        ],
        [
            Markers(
                [q.mean for q, mood in faces if mood_tone(mood) == tone],
                label,
                tone,
                size=5,
                shape=shape,
            )
            for tone, label, shape in KINDS
        ],
        x=Axis("$z_1$", -4.5, 4.5),
        y=Axis("$z_2$", -3.5, 3.5),
        equal=True,
        height=360,
    )
    reconstruction, divergence = terms(beta)
    words = VERDICTS[beta] + " On average, reconstruction is #1 and KL is #2."
    shown = named(fixed(reconstruction, 1), "reconstruction"), named(fixed(divergence, 1), "kl")
    return column(picture, sentence(words, *shown))
