"""Writes the logs in this folder, with NumPy and pycma."""
import shutil
import tempfile

import cma
import numpy as np

H = np.array([[3.0, 1.0], [1.0, 1.0]])
candidates = 0.3 * np.random.default_rng(1).normal(size=(1000, 20, 2))
values = ((candidates @ H) * candidates).sum(2)
winners = candidates[np.arange(1000), values.argmin(1)] + [1, 2]
np.savetxt("winners.csv", np.c_[winners, values.min(1)], "%.4f", ",", header="x1,x2,f", comments="")

G = np.array([[50.0, 20, -10], [20, 30, 5], [-10, 5, 8]])
for name, objective in {"rosenbrock": cma.ff.rosen, "quadratic": lambda x: (x - 1) @ G @ (x - 1)}.items():
    with tempfile.TemporaryDirectory() as folder:
        options = {"seed": 2, "verb_disp": 0, "verb_filenameprefix": folder + "/"}
        cma.CMAEvolutionStrategy([0.0] * 3, 0.5, options).optimize(objective)
        shutil.copy(folder + "/xrecentbest.dat", name + ".dat")
