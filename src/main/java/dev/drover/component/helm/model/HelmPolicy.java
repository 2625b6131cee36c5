package dev.drover.component.helm.model;

import static dev.drover.component.helm.model.HelmVerb.INSTALL;
import static dev.drover.component.helm.model.HelmVerb.ROLLBACK;
import static dev.drover.component.helm.model.HelmVerb.UNINSTALL;
import static dev.drover.component.helm.model.HelmVerb.UPGRADE;
import static java.util.Objects.requireNonNull;

import dev.drover.component.model.DroverException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * This record holds a route's choices about how Helm runs. They are not part of a release's request, so changing them
 * causes no upgrade.
 *
 * @param flags the flags to pass to each Helm command that has them
 * @param createNamespace whether Drover creates the release's namespace if it is missing
 */
public record HelmPolicy(List<String> flags, boolean createNamespace) {
    /**
     * Maps each flag that a route may choose to the commands that have it. Other flags are refused, because they could
     * point Helm at another cluster or a program, or leave revisions that the release's state machine would misread.
     */
    private static final Map<String, Set<HelmVerb>> COMMANDS_BY_FLAG = Map.of(
            "--no-hooks", Set.of(INSTALL, UPGRADE, ROLLBACK, UNINSTALL),
            "--cleanup-on-fail", Set.of(UPGRADE, ROLLBACK),
            "--skip-schema-validation", Set.of(INSTALL, UPGRADE));

    private static final Pattern WHITE_SPACE = Pattern.compile("\\s+");

    public static final HelmPolicy DEFAULT = new HelmPolicy(List.of(), /* createNamespace= */ true);

    public HelmPolicy {
        for (String flag : flags) {
            if (!COMMANDS_BY_FLAG.containsKey(flag)) {
                throw new DroverException("A route may not pass %s to Helm. It may pass: %s."
                        .formatted(flag, String.join(", ", new TreeSet<>(COMMANDS_BY_FLAG.keySet()))));
            }
        }
    }

    /** Reads flags that are separated by white space. */
    public static HelmPolicy of(String flags, boolean createNamespace) {
        return new HelmPolicy(
                WHITE_SPACE.splitAsStream(flags).filter(flag -> !flag.isEmpty()).toList(), createNamespace);
    }

    public List<String> flagsFor(HelmVerb verb) {
        return flags.stream()
                .filter(flag -> requireNonNull(COMMANDS_BY_FLAG.get(flag)).contains(verb))
                .toList();
    }
}
