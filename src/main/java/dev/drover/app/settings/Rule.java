package dev.drover.app.settings;

import dev.drover.addons.Addons;
import dev.drover.component.model.Names;
import dev.drover.component.model.Problem;
import java.time.Duration;

/** What the value of a setting must be. Each throws a {@link Problem} that names the setting. */
final class Rule {
    private Rule() {}

    static void namespace(String setting, String name) {
        check(Names.isLabel(name), setting, name, "the name of a namespace: lower-case letters, digits and dashes");
    }

    static void shortName(String setting, String name) {
        check(Names.isLabel(name), setting, name, "up to 63 lower-case letters, digits and dashes");
    }

    static void image(String setting, String name) {
        check(name.matches("[-\\w./:@]*"), setting, name, "the name of a container image");
    }

    static void clusterName(String setting, String name) {
        check(
                Names.isSubdomain(name) && !name.equals(Addons.COMMON),
                setting,
                name,
                "a name of lower-case letters, digits, dashes and dots, other than \"common\"");
    }

    static void positive(String setting, Duration value) {
        check(value.toMillis() > 0, setting, value.toMillis() + "ms", "a duration above zero");
    }

    static void check(boolean valid, String setting, Object value, String wanted) {
        if (!valid) {
            throw new Problem("The setting drover.%s is \"%s\". Give it %s.".formatted(setting, value, wanted));
        }
    }
}
