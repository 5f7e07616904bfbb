"""Probabilistic graphical models in plain Python: graphs, factors, inference and learning.

>>> import pgm_core
>>> pgm_core.DAG.parse("rain>wet<sprinkler").separated("rain", "sprinkler", given="wet")
False

A name's module loads when the name is first used, so a page pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pgm_core import examples as examples
    from pgm_core.data.dataset import Dataset as Dataset
    from pgm_core.data.delimited import read_data as read_data
    from pgm_core.draws import Draws as Draws
    from pgm_core.errors import CycleError as CycleError
    from pgm_core.errors import FormatError as FormatError
    from pgm_core.errors import ImpossibleEvidence as ImpossibleEvidence
    from pgm_core.errors import ModelError as ModelError
    from pgm_core.errors import PGMError as PGMError
    from pgm_core.errors import QueryError as QueryError
    from pgm_core.errors import SamplingFailed as SamplingFailed
    from pgm_core.errors import Stopped as Stopped
    from pgm_core.errors import TooLarge as TooLarge
    from pgm_core.errors import UnknownName as UnknownName
    from pgm_core.factor import Factor as Factor
    from pgm_core.factor import multiply as multiply
    from pgm_core.formats import dumps as dumps
    from pgm_core.formats import loads as loads
    from pgm_core.formats import loads_evidence as loads_evidence
    from pgm_core.formats import read as read
    from pgm_core.formats import read_evidence as read_evidence
    from pgm_core.formats import write as write
    from pgm_core.formats.libraries import from_networkx as from_networkx
    from pgm_core.formats.libraries import from_pgmpy as from_pgmpy
    from pgm_core.formats.libraries import to_networkx as to_networkx
    from pgm_core.formats.libraries import to_pgmpy as to_pgmpy
    from pgm_core.gaussians.kalman import KalmanFilter as KalmanFilter
    from pgm_core.gaussians.kalman import KalmanStep as KalmanStep
    from pgm_core.gaussians.mixture import GaussianMixture as GaussianMixture
    from pgm_core.gaussians.multivariate import Gaussian as Gaussian
    from pgm_core.gaussians.networks import LinearGaussianNetwork as LinearGaussianNetwork
    from pgm_core.graphs.bayes_ball import bayes_ball as bayes_ball
    from pgm_core.graphs.classes import DAG as DAG
    from pgm_core.graphs.classes import BipartiteGraph as BipartiteGraph
    from pgm_core.graphs.classes import Graph as Graph
    from pgm_core.graphs.classes import UndirectedGraph as UndirectedGraph
    from pgm_core.graphs.cliques import CliqueVerdict as CliqueVerdict
    from pgm_core.graphs.elimination import Removal as Removal
    from pgm_core.graphs.equivalence import Differences as Differences
    from pgm_core.graphs.equivalence import EssentialGraph as EssentialGraph
    from pgm_core.graphs.independence import Comparison as Comparison
    from pgm_core.graphs.independence import Independence as Independence
    from pgm_core.graphs.moral import Immorality as Immorality
    from pgm_core.graphs.plates import unroll_plates as unroll_plates
    from pgm_core.graphs.roles import Roles as Roles
    from pgm_core.graphs.separation import Junction as Junction
    from pgm_core.graphs.separation import PathVerdict as PathVerdict
    from pgm_core.inference.backtracking import BacktrackStep as BacktrackStep
    from pgm_core.inference.causal import back_door_adjustment as back_door_adjustment
    from pgm_core.inference.causal import front_door_adjustment as front_door_adjustment
    from pgm_core.inference.derivation import Term as Term
    from pgm_core.inference.derivation import derive as derive
    from pgm_core.inference.elimination import EliminationStep as EliminationStep
    from pgm_core.inference.elimination import elimination_steps as elimination_steps
    from pgm_core.inference.elimination import variable_elimination as variable_elimination
    from pgm_core.inference.elimination_plan import EliminationPlan as EliminationPlan
    from pgm_core.inference.elimination_plan import elimination_plan as elimination_plan
    from pgm_core.inference.enumeration import Work as Work
    from pgm_core.inference.enumeration import enumerate_weights as enumerate_weights
    from pgm_core.inference.enumeration import enumeration_work as enumeration_work
    from pgm_core.inference.junction_tree import JunctionTree as JunctionTree
    from pgm_core.inference.loopy import LoopySweep as LoopySweep
    from pgm_core.inference.loopy import loopy_messages as loopy_messages
    from pgm_core.inference.loopy import loopy_propagation as loopy_propagation
    from pgm_core.inference.loopy import loopy_steps as loopy_steps
    from pgm_core.inference.pruning import without_barren as without_barren
    from pgm_core.inference.sum_product import Message as Message
    from pgm_core.inference.sum_product import Propagation as Propagation
    from pgm_core.inference.sum_product import max_product as max_product
    from pgm_core.inference.sum_product import sum_product as sum_product
    from pgm_core.inference.transfer_matrix import TransferStep as TransferStep
    from pgm_core.inference.transfer_matrix import transfer_matrix as transfer_matrix
    from pgm_core.inference.transfer_matrix import transfer_steps as transfer_steps
    from pgm_core.learning.binomial_mixture import BinomialMixture as BinomialMixture
    from pgm_core.learning.chow_liu import TreeStep as TreeStep
    from pgm_core.learning.chow_liu import chow_liu as chow_liu
    from pgm_core.learning.chow_liu import chow_liu_steps as chow_liu_steps
    from pgm_core.learning.dirichlet import Dirichlet as Dirichlet
    from pgm_core.learning.em import EMStep as EMStep
    from pgm_core.learning.em import em as em
    from pgm_core.learning.em import em_steps as em_steps
    from pgm_core.learning.em import log_likelihood as log_likelihood
    from pgm_core.learning.em import random_network as random_network
    from pgm_core.learning.g_test import GTest as GTest
    from pgm_core.learning.g_test import g_test as g_test
    from pgm_core.learning.hill_climbing import ClimbStep as ClimbStep
    from pgm_core.learning.hill_climbing import hill_climb as hill_climb
    from pgm_core.learning.hill_climbing import hill_climb_steps as hill_climb_steps
    from pgm_core.learning.lbfgs import TrainingStep as TrainingStep
    from pgm_core.learning.log_linear import LogLinearModel as LogLinearModel
    from pgm_core.learning.moment_matching import FitStep as FitStep
    from pgm_core.learning.moment_matching import ascent_steps as ascent_steps
    from pgm_core.learning.moment_matching import ipf as ipf
    from pgm_core.learning.moment_matching import ipf_steps as ipf_steps
    from pgm_core.learning.moment_matching import likelihood_gradient as likelihood_gradient
    from pgm_core.learning.moves import Move as Move
    from pgm_core.learning.parameters import fit as fit
    from pgm_core.learning.parameters import naive_bayes as naive_bayes
    from pgm_core.learning.pc import PCStep as PCStep
    from pgm_core.learning.pc import pc as pc
    from pgm_core.learning.pc import pc_steps as pc_steps
    from pgm_core.learning.pseudolikelihood import log_pseudolikelihood as log_pseudolikelihood
    from pgm_core.learning.pseudolikelihood import (
        pseudolikelihood_gradient as pseudolikelihood_gradient,
    )
    from pgm_core.learning.scores import Score as Score
    from pgm_core.learning.scores import mutual_information as mutual_information
    from pgm_core.learning.scores import score as score
    from pgm_core.models.classes import BayesianNetwork as BayesianNetwork
    from pgm_core.models.classes import EnergyModel as EnergyModel
    from pgm_core.models.classes import FactorGraph as FactorGraph
    from pgm_core.models.classes import MarkovNetwork as MarkovNetwork
    from pgm_core.models.classes import Model as Model
    from pgm_core.models.noisy_gates import noisy_max as noisy_max
    from pgm_core.models.noisy_gates import noisy_or as noisy_or
    from pgm_core.progress import Progress as Progress
    from pgm_core.progress import Watch as Watch
    from pgm_core.sampling.approximate import approximate as approximate
    from pgm_core.sampling.autocorrelation import effective_sample_size as effective_sample_size
    from pgm_core.sampling.chains import Chains as Chains
    from pgm_core.sampling.estimates import Estimate as Estimate
    from pgm_core.sampling.estimates import Samples as Samples
    from pgm_core.sampling.forward import ForwardStep as ForwardStep
    from pgm_core.sampling.forward import ancestral_sampling as ancestral_sampling
    from pgm_core.sampling.forward import ancestral_steps as ancestral_steps
    from pgm_core.sampling.forward import likelihood_weighting as likelihood_weighting
    from pgm_core.sampling.forward import rejection_sampling as rejection_sampling
    from pgm_core.sampling.gibbs import GibbsStep as GibbsStep
    from pgm_core.sampling.gibbs import gibbs_sampling as gibbs_sampling
    from pgm_core.sampling.gibbs import gibbs_steps as gibbs_steps
    from pgm_core.sampling.importance import importance_sampling as importance_sampling
    from pgm_core.sampling.markov_chain import MarkovChain as MarkovChain
    from pgm_core.sampling.metropolis import MetropolisStep as MetropolisStep
    from pgm_core.sampling.metropolis import metropolis_hastings as metropolis_hastings
    from pgm_core.sampling.metropolis import metropolis_steps as metropolis_steps
    from pgm_core.sequences.baum_welch import BaumWelchStep as BaumWelchStep
    from pgm_core.sequences.baum_welch import baum_welch as baum_welch
    from pgm_core.sequences.baum_welch import baum_welch_steps as baum_welch_steps
    from pgm_core.sequences.crf import LinearChainCRF as LinearChainCRF
    from pgm_core.sequences.hmm import FilterStep as FilterStep
    from pgm_core.sequences.hmm import HiddenMarkovModel as HiddenMarkovModel
    from pgm_core.sequences.particles import ParticleStep as ParticleStep
    from pgm_core.sequences.particles import particle_filter as particle_filter
    from pgm_core.sequences.trellis import Trellis as Trellis
    from pgm_core.sequences.trellis import ViterbiStep as ViterbiStep
    from pgm_core.tables import log_sum_exp as log_sum_exp
    from pgm_core.variational.divergence import kl_divergence as kl_divergence
    from pgm_core.variational.gaussian import GaussianMeanFieldStep as GaussianMeanFieldStep
    from pgm_core.variational.gaussian import gaussian_mean_field as gaussian_mean_field
    from pgm_core.variational.gaussian import gaussian_mean_field_steps as gaussian_mean_field_steps
    from pgm_core.variational.mean_field import MeanFieldStep as MeanFieldStep
    from pgm_core.variational.mean_field import elbo as elbo
    from pgm_core.variational.mean_field import mean_field as mean_field
    from pgm_core.variational.mean_field import mean_field_steps as mean_field_steps

# Each module with the names that it exports; the imports above say the same to type checkers.
_EXPORTS = {
    "data.dataset": "Dataset",
    "data.delimited": "read_data",
    "draws": "Draws",
    "errors": (
        "CycleError FormatError ImpossibleEvidence ModelError PGMError QueryError "
        "SamplingFailed Stopped TooLarge UnknownName"
    ),
    "factor": "Factor multiply",
    "formats": "dumps loads loads_evidence read read_evidence write",
    "formats.libraries": "from_networkx from_pgmpy to_networkx to_pgmpy",
    "gaussians.kalman": "KalmanFilter KalmanStep",
    "gaussians.mixture": "GaussianMixture",
    "gaussians.multivariate": "Gaussian",
    "gaussians.networks": "LinearGaussianNetwork",
    "graphs.bayes_ball": "bayes_ball",
    "graphs.classes": "Graph BipartiteGraph DAG UndirectedGraph",
    "graphs.cliques": "CliqueVerdict",
    "graphs.elimination": "Removal",
    "graphs.equivalence": "Differences EssentialGraph",
    "graphs.independence": "Comparison Independence",
    "graphs.moral": "Immorality",
    "graphs.plates": "unroll_plates",
    "graphs.roles": "Roles",
    "graphs.separation": "Junction PathVerdict",
    "inference.backtracking": "BacktrackStep",
    "inference.causal": "back_door_adjustment front_door_adjustment",
    "inference.derivation": "Term derive",
    "inference.elimination": "EliminationStep elimination_steps variable_elimination",
    "inference.elimination_plan": "EliminationPlan elimination_plan",
    "inference.enumeration": "Work enumerate_weights enumeration_work",
    "inference.junction_tree": "JunctionTree",
    "inference.loopy": "LoopySweep loopy_messages loopy_propagation loopy_steps",
    "inference.pruning": "without_barren",
    "inference.sum_product": "Message Propagation max_product sum_product",
    "inference.transfer_matrix": "TransferStep transfer_matrix transfer_steps",
    "learning.binomial_mixture": "BinomialMixture",
    "learning.chow_liu": "TreeStep chow_liu chow_liu_steps",
    "learning.dirichlet": "Dirichlet",
    "learning.em": "EMStep em em_steps log_likelihood random_network",
    "learning.hill_climbing": "ClimbStep hill_climb hill_climb_steps",
    "learning.moves": "Move",
    "learning.parameters": "fit naive_bayes",
    "learning.g_test": "GTest g_test",
    "learning.moment_matching": "FitStep ascent_steps ipf ipf_steps likelihood_gradient",
    "learning.pc": "PCStep pc pc_steps",
    "learning.pseudolikelihood": "log_pseudolikelihood pseudolikelihood_gradient",
    "learning.scores": "Score mutual_information score",
    "models.classes": "Model BayesianNetwork EnergyModel FactorGraph MarkovNetwork",
    "progress": "Progress Watch",
    "models.noisy_gates": "noisy_max noisy_or",
    "sampling.approximate": "approximate",
    "sampling.autocorrelation": "effective_sample_size",
    "sampling.chains": "Chains",
    "sampling.estimates": "Estimate Samples",
    "sampling.forward": (
        "ForwardStep ancestral_sampling ancestral_steps likelihood_weighting rejection_sampling"
    ),
    "sampling.gibbs": "GibbsStep gibbs_sampling gibbs_steps",
    "sampling.importance": "importance_sampling",
    "sampling.markov_chain": "MarkovChain",
    "sampling.metropolis": "MetropolisStep metropolis_hastings metropolis_steps",
    "learning.log_linear": "LogLinearModel",
    "learning.lbfgs": "TrainingStep",
    "sequences.baum_welch": "BaumWelchStep baum_welch baum_welch_steps",
    "sequences.crf": "LinearChainCRF",
    "sequences.hmm": "FilterStep HiddenMarkovModel",
    "sequences.particles": "ParticleStep particle_filter",
    "sequences.trellis": "Trellis ViterbiStep",
    "tables": "log_sum_exp",
    "variational.divergence": "kl_divergence",
    "variational.gaussian": "GaussianMeanFieldStep gaussian_mean_field gaussian_mean_field_steps",
    "variational.mean_field": "MeanFieldStep elbo mean_field mean_field_steps",
}
_SUBMODULES = ("examples",)
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:  # Hidden, so that a misspelt name is still a type error.
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return import_module(f"{__name__}.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES, *_SUBMODULES})
