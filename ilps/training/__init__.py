"""Making bundles and tuned profiles. The only package that imports torch."""

from importlib.util import find_spec

from ilps.errors import OptionError


def require_torch(work: str, alternative: str = "") -> None:
    if not (find_spec("torch") and find_spec("onnx")):
        raise OptionError(
            f"{work} needs torch and onnx. In a clone of ilps, install them with "
            f'`pip install -c constraints.txt ".[train]"`. {alternative}'.strip()
        )
