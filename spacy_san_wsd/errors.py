"""The package's exceptions. Each message names the remedy."""


class SanWsdError(Exception):
    """The base of every error that this package raises on purpose."""


class MissingDataError(SanWsdError, LookupError):
    """A thesaurus, corpus or model is not on this machine."""


class MissingExtraError(SanWsdError, ImportError):
    """An optional dependency is not installed."""

    @classmethod
    def of(cls, extra: str, needed_for: str) -> "MissingExtraError":
        return cls(
            f"{needed_for} needs the `{extra}` extra. "
            f'In a clone of spacy-san-wsd, run: pip install ".[{extra}]"'
        )


class SettingError(SanWsdError, ValueError):
    """A config value or an option is wrong."""


class InputError(SanWsdError, ValueError):
    """A file or a doc cannot be used as it is."""
