from lab.core.errors import InputError, suggestion
from lab.results.records import StepOutcome
from lab.steps.base import Preflight, ShellWords, Step
from lab.steps.context import StepContext
from lab.terraform import providers
from lab.terraform.pins import Pin, parse_provider, short_name
from lab.user_files.fields import Text
from lab.user_files.translations import Translations
from lab.workspace.log import Log


class UpgradeStep(Step):
    """Switch to another version of a provider. Later steps use it with the existing state."""

    default_lesson = Translations(
        en="The provider's version changes. The code and the state stay as they are.",
        ja="プロバイダーのバージョンを切り替えます。コードと state はそのままです。",
    )

    provider: Text
    """The provider and its new version, such as docker@3.9.0."""

    def preflight(self, preflight: Preflight) -> None:
        pin, used = parse_provider(self.provider), providers.required(preflight.configuration)
        if pin.name not in used:
            hint = suggestion(pin.short_name, map(short_name, used))
            raise InputError(f'the configuration does not use "{pin.short_name}". {hint}')

    def run(self, context: StepContext, log: Log) -> StepOutcome:
        pin = parse_provider(self.provider)
        old = Pin(pin.name, context.state.provider_versions[pin.name])
        context.workspace.tools.switch_to(pin)
        return StepOutcome(summary=f"from {old} to {pin}")

    def shell_commands(self, context: StepContext) -> list[ShellWords]:
        return [(context.workspace.tools.tool.pin.name, "init", "-upgrade")]
