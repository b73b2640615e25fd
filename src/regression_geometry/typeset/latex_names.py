"""What LaTeX's macros and environments are called in Typst."""

import unicodedata
from functools import cache

from regression_geometry.typeset.typst_names import GREEK, OPERATORS, names


def _table(pairs: str) -> dict[str, str]:
    """Reads `a,b=c d=e`: the macros \\a and \\b are `c`, and \\d is `e`."""
    entries = (pair.split("=", 1) for pair in pairs.split())
    return {f"\\{macro}": typst for macros, typst in entries for macro in macros.split(",")}


_SAME = (
    GREEK | OPERATORS | names("sum partial nabla ell top bot forall exists approx equiv times div")
)

SYMBOLS = {f"\\{name}": name for name in _SAME} | _table(
    r"""
    epsilon=epsilon.alt varepsilon=epsilon phi=phi.alt varphi=phi vartheta=theta.alt
    varrho=rho.alt varsigma=sigma.alt varpi=pi.alt varkappa=kappa.alt
    prod=product int=integral iint=integral.double iiint=integral.triple oint=integral.cont
    bigcup=union.big bigcap=inter.big infty=infinity emptyset,varnothing=emptyset
    cdot=dot.op pm=plus.minus mp=minus.plus circ=compose ast=* star=star.op bullet=bullet.op
    otimes=times.o oplus=plus.o odot=dot.o dagger=dagger prime=prime degree=degree
    le,leq=<= ge,geq=>= ne,neq=!= lt=< gt=> ll=<< gg=>> sim=tilde.op simeq=tilde.eq
    cong=tilde.equiv propto=prop perp=perp parallel=parallel mid=divides coloneqq=:= colon=:
    in=in notin=in.not subset=subset subseteq=subset.eq supset=supset supseteq=supset.eq
    cup=union cap=inter setminus=without land,wedge=and lor,vee=or neg,lnot=not bmod=mod
    to,rightarrow=-> gets,leftarrow=<- leftrightarrow=<-> mapsto=|-> longrightarrow=-->
    Rightarrow==> Leftarrow=arrow.l.double Leftrightarrow=<=> implies,Longrightarrow===>
    impliedby,Longleftarrow=<== iff,Longleftrightarrow=<==>
    ldots,dots,dotsc=dots.h cdots,dotsb=dots.h.c vdots=dots.v ddots=dots.down
    angle=angle triangle=triangle.stroked.t square,Box=square.stroked blacksquare,qed=qed
    therefore=therefore because=because checkmark=checkmark intercal=top hbar=ℏ Re=Re Im=Im
    langle=⟨ rangle=⟩ lfloor=⌊ rfloor=⌋ lceil=⌈ rceil=⌉ {,lbrace={ },rbrace=} lbrack=[ rbrack=]
    vert,lvert,rvert=| |,Vert,lVert,rVert=‖ backslash=backslash %=% #=\# $=\$ &=\& _=\_
    quad=quad qquad=wide :,>,medspace=med ;,thickspace=thick thinspace=thin enspace=space.en
    R=RR N=NN Z=ZZ Q=QQ C=CC
    """
) | {"\\,": "thin", "\\ ": "space", "~": "space", "/": "\\/", '"': '\\"', "#": "\\#"}  # fmt: skip

# Each % takes one argument.
FUNCTIONS = _table(
    """
    frac=frac(%,%) dfrac,cfrac=display(frac(%,%)) tfrac=inline(frac(%,%))
    binom,dbinom,tbinom=binom(%,%) hat,widehat=hat(%) tilde,widetilde=tilde(%) bar=macron(%)
    vec,overrightarrow=arrow(%) overleftarrow=arrow.l(%) dot=dot(%) ddot=dot.double(%)
    dddot=dot.triple(%) check=caron(%) breve=breve(%) acute=acute(%) grave=grave(%)
    mathring=circle(%) overline=overline(%) underline=underline(%) cancel=cancel(%)
    mathbf=upright(bold(%)) boldsymbol,bm,pmb=bold(%) mathit=italic(%) mathbb,mathbbm=bb(%)
    mathcal=cal(%) mathscr=scr(%) mathfrak=frak(%) mathsf=upright(sans(%)) mathtt=mono(%)
    mathrm=upright(%) mathop=op(%) abs=abs(%) norm=norm(%) mathrel=class("relation",%)
    mathbin=class("binary",%) mathord=class("normal",%)
    """
)
TEXTS = _table(
    "text,textrm,textnormal,textup,mbox=% textbf=bold(%) textit,emph=italic(%) texttt=mono(%) "
    "textsf=sans(%)"
)
# These apply to the rest of their group.
SWITCHES = _table(
    "displaystyle=display(%) textstyle=inline(%) scriptstyle=script(%) rm=upright(%) "
    "bf=upright(bold(%)) it=italic(%) cal=cal(%)"
)
INFIXES = _table("over=frac(%,%) choose=binom(%,%)")
IGNORED = {f"\\{name}" for name in names("! nonumber notag mathstrut strut allowbreak")}
BIG = {
    f"\\{name}{side}": size
    for name, size in {"big": "1.2em", "Big": "1.8em", "bigg": "2.4em", "Bigg": "3em"}.items()
    for side in ("", "l", "r", "m")
}
UNSUPPORTED = {
    "\\color": "colour a part with the `emphasize` action",
    "\\textcolor": "colour a part with the `emphasize` action",
    "\\boxed": "frame a part with the `box` action",
    "\\newcommand": "write the macro out where it is used",
    "\\def": "write the macro out where it is used",
}

# The characters of relations that Unicode can strike through, for \not.
NEGATABLE = {
    "in": "∈", "subset": "⊂", "subset.eq": "⊆", "supset": "⊃", "supset.eq": "⊇", "equiv": "≡",
    "tilde.op": "∼", "tilde.equiv": "≅", "approx": "≈", "<=": "≤", ">=": "≥", "divides": "∣",
    "parallel": "∥", "exists": "∃", "->": "→", "=>": "⇒", "<=>": "⇔",
}  # fmt: skip

# Brackets that Typst has a function for.
PAIRS = {("|", "|"): "abs", ("‖", "‖"): "norm", ("⌊", "⌋"): "floor", ("⌈", "⌉"): "ceil"}

MATRICES = {
    "pmatrix": 'delim: "(", ',
    "bmatrix": 'delim: "[", ',
    "Bmatrix": 'delim: "{", ',
    "vmatrix": 'delim: "|", ',
    "Vmatrix": 'delim: "‖", ',
    "matrix": "delim: #none, ",
    "smallmatrix": "delim: #none, ",
    "array": "delim: #none, ",
}
CASES = {"cases": "", "dcases": "", "rcases": "reverse: #true, "}
ALIGNED = names("align aligned alignat alignedat split gather gathered equation multline")


@cache
def rare_symbols() -> dict[str, str]:
    """The rest of LaTeX's symbols, as characters. Accents are left out: they need an argument."""
    from latex2mathml.symbols_parser import SYMBOLS as CODE_POINTS

    characters = {macro: chr(int(code, 16)) for macro, code in CODE_POINTS.items()}
    return {
        macro: character
        for macro, character in characters.items()
        if macro[1:].isalpha()
        and not character.isascii()
        and unicodedata.category(character)[0] in "LPS"
    }
