package dev.drover.app.monitoring;

import dev.drover.app.page.StatusSources;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.engine.reconcile.Explanation;
import dev.drover.status.Diagnosis;
import dev.drover.status.ExplainReply;
import dev.drover.status.StatusRow;
import java.util.List;
import java.util.Map;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.actuate.endpoint.web.annotation.WebEndpoint;

/** Serves {@code /actuator/explain}, from which {@code drover explain} gets a resource's recent reconciles. */
@WebEndpoint(id = "explain")
final class ExplainEndpoint {
    private final StatusSources sources;

    ExplainEndpoint(StatusSources sources) {
        this.sources = sources;
    }

    @ReadOperation(produces = "application/json")
    WebEndpointResponse<String> explain(String kind, String namespace, String name) {
        try {
            Explanation explanation = sources.reconcile().explain(kind, namespace, name);
            List<StatusRow> rows = sources.find(kind, namespace, name)
                    .map(StatusSources.Found::rows)
                    .orElse(List.of());
            return new WebEndpointResponse<>(new ExplainReply(
                            explanation,
                            Diagnosis.of(rows, explanation, sources.routes().get()))
                    .toJson());
        } catch (DroverException e) {
            return new WebEndpointResponse<>(
                    Json.text(Map.of("message", DroverException.describe(e))), WebEndpointResponse.STATUS_NOT_FOUND);
        }
    }
}
