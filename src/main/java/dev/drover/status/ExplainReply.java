package dev.drover.status;

import dev.drover.component.model.json.Json;
import dev.drover.engine.reconcile.Explanation;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * This record is the reply of {@code /actuator/explain}. As JSON it has the fields of the explanation, and the field
 * {@code diagnoses}.
 *
 * @param diagnoses one for each row of the resource; none if the resource does not exist
 */
public record ExplainReply(Explanation explanation, List<Diagnosis> diagnoses) {
    private static final String DIAGNOSES = "diagnoses";

    public static ExplainReply parse(byte[] json) throws IOException {
        Map<String, Object> tree = Json.object(Json.parse(json, Object.class));
        return new ExplainReply(
                Json.convert(tree, Explanation.class),
                Json.array(tree.get(DIAGNOSES)).stream()
                        .map(entry -> Json.convert(entry, Diagnosis.class))
                        .toList());
    }

    public String toJson() {
        Map<String, Object> tree = Json.tree(explanation);
        tree.put(DIAGNOSES, diagnoses);
        return Json.text(tree);
    }
}
