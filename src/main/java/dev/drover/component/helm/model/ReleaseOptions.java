package dev.drover.component.helm.model;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** This record holds the fields that a Release, a Hotplug's component and an SDSApplication have in common. */
public record ReleaseOptions(
        @DataField("What happens to the CRDs in the chart's crds/ folders. The default is upgrade.")
        CrdPolicy crds,

        @DataField("The patches for the rendered objects.") List<KustomizePatch> patches,

        @DataField("Whether the chart's tests run after each change.")
        boolean test,

        @DataField("How changes by hand to the release's objects are handled.")
        DriftOptions drift,

        @DataField("How often a version range is looked up. The default is 10m.")
        String interval,

        @DataField("Whether a failed upgrade is rolled back.")
        boolean rollbackOnFailure,

        @DataField("Whether Drover leaves the release as it is.")
        boolean suspend,

        @DataField("Whether Drover may take over a release that another tool made.")
        boolean adopt) {
    public static final List<String> FIELDS =
            List.of("crds", "patches", "test", "drift", "interval", "rollbackOnFailure", "suspend", "adopt");

    public static final ReleaseOptions DEFAULT = of(Map.of());

    private static final int MAX_PATCHES = 50;

    public ReleaseOptions {
        crds = requireNonNullElse(crds, CrdPolicy.upgrade);
        drift = requireNonNullElse(drift, DriftOptions.DEFAULT);
        if (patches.size() > MAX_PATCHES) {
            throw new DroverException("patches has more than %d entries".formatted(MAX_PATCHES));
        }
        // These calls throw for a field that is not well-formed.
        for (int i = 0; i < patches.size(); i++) {
            patches.get(i).forKustomize("patches[%d]".formatted(i));
        }
        if (!interval.isEmpty()) {
            var unused = HelmText.duration("interval", interval);
        }
    }

    /**
     * Reads the options from a spec, and ignores the spec's other fields.
     *
     * @throws DroverException with a message that names the field, if an option is not valid
     */
    public static ReleaseOptions of(Map<String, Object> spec) {
        try {
            return Json.convertStrictly(fieldsOf(spec), ReleaseOptions.class, "The spec");
        } catch (DroverException e) {
            throw e.getCause() instanceof DroverException invalid ? invalid : e;
        }
    }

    /** Returns the fields of a spec that are options. */
    public static Map<String, Object> fieldsOf(Map<String, Object> spec) {
        Map<String, Object> fields = new HashMap<>(spec);
        fields.keySet().retainAll(FIELDS);
        return fields;
    }

    /** Reads only the options that matter for an uninstall, so that a mistake in another option cannot hold it up. */
    public static ReleaseOptions forRemoval(Map<String, Object> spec) {
        return of(Map.of(
                "suspend", Boolean.TRUE.equals(spec.get("suspend")), "adopt", Boolean.TRUE.equals(spec.get("adopt"))));
    }

    /** Returns the digest of the patches, or "" if there are none. */
    public String patchesDigest() {
        return patches.isEmpty()
                ? ""
                : Digest.of(patches.stream()
                        .map(patch -> patch.forKustomize("patches"))
                        .toList());
    }

    /**
     * Extends a digest that identifies an attempt by the options that can make the attempt fail. With the default
     * options the digest stays as it is, so failures that were stored without these options still count.
     */
    public String extendAttemptKey(String key) {
        return crds == CrdPolicy.upgrade && !test ? key : Digest.of(key, crds, test);
    }

    static <E extends Enum<E>> E choice(String field, String text, E[] constants) {
        return Stream.of(constants)
                .filter(constant -> constant.name().equals(text))
                .findFirst()
                .orElseThrow(() -> new DroverException(
                        "%s is \"%s\", which is not one of %s".formatted(field, text, Arrays.toString(constants))));
    }
}
