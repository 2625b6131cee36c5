package dev.drover.component.helm.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.drover.component.model.data.DataField;
import dev.drover.component.model.json.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This record says which revision of a release is deployed, and with which chart. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record DeployedChart(
        @DataField("The revision's number.") int revision,
        @DataField("The chart's version.") String chartVersion,

        @DataField("The version of the application, as the chart gives it.")
        String appVersion) {

    public static DeployedChart of(Revision revision) {
        return new DeployedChart(
                revision.number(),
                revision.content().map(content -> content.chart().version()).orElse(""),
                revision.content().map(Revision.Content::appVersion).orElse(""));
    }

    /** Returns the status fields that show a deployed chart. If none is deployed, each is null, which removes it. */
    public static Map<String, @Nullable Object> statusFields(@Nullable DeployedChart deployed) {
        Map<String, @Nullable Object> fields = new HashMap<>();
        Stream.of("revision", "chartVersion", "appVersion").forEach(field -> fields.put(field, null));
        if (deployed != null) {
            fields.putAll(Json.tree(deployed));
        }
        return fields;
    }

    /** Returns words for a message, such as "revision 3 with chart version 1.4.0". */
    public String describe() {
        return "revision %d with chart version %s".formatted(revision, chartVersion);
    }
}
