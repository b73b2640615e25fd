"""Evaluates what a scene class offers, without a script."""

import numpy as np

from regression_geometry.fields import Expr, Model
from regression_geometry.values import Variables


class _Variable(Model):
    value: Expr


def values(scene, parameters=None, **moved):
    offer = scene.offer(scene.Parameters.model_validate(parameters or {}))
    definitions = {name: _Variable(value=raw).value for name, raw in offer.values.items()}
    return Variables(definitions).scope({name: np.float64(v) for name, v in moved.items()})
