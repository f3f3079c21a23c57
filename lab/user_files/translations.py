"""Lesson text in English and Japanese."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from lab.user_files.fields import Fields, Text, invalid

Language = Literal["en", "ja"]


class Translations(Fields):
    """Text in English and Japanese. A plain string, or a single language, is used for both."""

    en: Text | None = None
    """The English text."""
    ja: Text | None = None
    """The Japanese text."""

    @model_validator(mode="after")
    def _require_text(self) -> Self:
        if not (self.en or self.ja):
            raise invalid("this has no text. Give en:, ja: or both.")
        return self

    def in_language(self, language: Language) -> str:
        return (getattr(self, language) or self.en or self.ja or "").strip()


def _expand_shorthand(given: Any) -> Any:
    return {"en": given} if isinstance(given, str) else given


TranslatedText = Annotated[
    Translations, BeforeValidator(_expand_shorthand, json_schema_input_type=str | Translations)
]
