package dev.drover.routing.scaffold;

import dev.drover.component.model.DroverException;
import dev.drover.routing.source.RouteSet;
import dev.drover.routing.source.SpellingSuggestions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.util.StringHelper;

/**
 * This record names a hook, and gives a route on it and a case that reaches it.
 *
 * <p>The case is cut from a scenario in {@code scaffold/hook/scenarios.yaml}. There, a comment after a step names the
 * hooks that this step is the first to call. The case ends with that step, and the expectations of the route.
 */
public record HookSkeleton(String hook) {
    private static final Pattern MARKER = Pattern.compile("(?m)^ *# calls: (.*)\n");

    /**
     * Reads the name of a hook, with or without {@code hook:}.
     *
     * @throws DroverException if the built-in routes have no such hook
     */
    public static HookSkeleton of(String name, RouteSet builtIn) {
        String hook = name.replaceFirst("^hook:", "");
        List<String> hooks = builtIn.hooks().stream()
                .map(target -> target.replaceFirst("^hook:", ""))
                .toList();
        if (!hooks.contains(hook)) {
            throw new DroverException("There is no hook \"%s\". %s drover routes lists the hooks."
                    .formatted(hook, SpellingSuggestions.hint(hook, hooks)));
        }
        return new HookSkeleton(hook);
    }

    /** Returns the text of each file, by name. */
    public Map<String, String> files() {
        boolean before = hook.startsWith("before-");
        Map<String, String> values = new HashMap<>(Map.of(
                "HOOK",
                hook,
                "REASON",
                Stream.of(hook.split("-", -1)).map(StringHelper::capitalize).collect(Collectors.joining()),
                "LABELS",
                before ? ", labels: {hold: %s}".formatted(hook) : "",
                "SCHEMA",
                ScaffoldFolder.SCHEMA_FILE));
        values.put("SCENARIO", stepsUpToHook(SkeletonFile.fill("hook/scenarios.yaml", values)));
        String skeleton = before ? "hook/before" : "hook/after";
        return Map.of(
                hook + ".camel.yaml", SkeletonFile.fill(skeleton + ".camel.yaml", values),
                hook + ".case.yaml", SkeletonFile.fill(skeleton + ".case.yaml", values));
    }

    private String stepsUpToHook(String scenarios) {
        for (String scenario : scenarios.split("(?m)^---\n", -1)) {
            for (Matcher marker = MARKER.matcher(scenario); marker.find(); ) {
                if (List.of(marker.group(1).split(" ", -1)).contains(hook)) {
                    return MARKER.matcher(scenario.substring(0, marker.start()))
                            .replaceAll("")
                            .stripTrailing();
                }
            }
        }
        throw new IllegalStateException("No scenario calls the hook " + hook);
    }
}
