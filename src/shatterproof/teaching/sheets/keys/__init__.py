"""The keys of a sheet: one for each variant of each question."""

from ....kernel.classes.concepts import FormulaClass, Table
from ....language.sources import read_class_or_family
from ....solving.deadline import Deadline
from ..sheet import Ask, Question, Variant, blaming
from .base import Key as Key
from .base import MarkedPart as MarkedPart
from .base import TextKey
from .classes import ClassKey as ClassKey
from .classes import DimensionKey, GrowthKey
from .dimensions import Dimensions
from .formulas import FamilyKey, GrowthFormulaKey
from .points import GivenPointsKey, ShatteredKey, UnshatteredKey
from .statements import SampleSizeKey, TruthKey, ValuesKey

_KINDS: dict[Ask, type[Key]] = {
    Ask.DIMENSION: DimensionKey,
    Ask.SHATTERED: ShatteredKey,
    Ask.UNSHATTERED: UnshatteredKey,
    Ask.GROWTH: GrowthKey,
    Ask.COUNTEREXAMPLE: ValuesKey,
    Ask.IS_SHATTERED: GivenPointsKey,
    Ask.TRUE_OR_FALSE: TruthKey,
    Ask.EXAMPLE: ValuesKey,
    Ask.SAMPLE_SIZE: SampleSizeKey,
    Ask.TEXT: TextKey,
}


class Keys:
    """Questions about one class share a search."""

    def __init__(self, timeout: float) -> None:
        self.timeout = Deadline(timeout).seconds
        self._keys: dict[tuple[str, Variant], Key] = {}
        self._dimensions = Dimensions()

    def key(self, question: Question, variant: Variant) -> Key:
        if (question.id, variant) not in self._keys:
            self._keys[question.id, variant] = self._read(question, variant)
        return self._keys[question.id, variant]

    def _read(self, question: Question, variant: Variant) -> Key:
        arguments = question, variant, self.timeout, self._dimensions
        key = (GrowthFormulaKey if question.letter else _KINDS[question.ask])(*arguments)
        with blaming(key.place):
            if question.ask == Ask.DIMENSION:
                concepts = read_class_or_family(key.source)
                if not isinstance(concepts, FormulaClass | Table):
                    key = FamilyKey(*arguments)
                    key.family = concepts
            key.read()
            if key.answer:
                with blaming("its answer"):
                    key.reading(key.answer)
        return key
