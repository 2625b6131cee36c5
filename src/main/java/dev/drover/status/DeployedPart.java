package dev.drover.status;

import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * This record describes a Helm release or a CloudFormation stack of a resource. It is read from status fields that have
 * the same names in every kind.
 *
 * @param item the item that the part belongs to, or "" if it belongs to the resource as a whole
 * @param version the chart's version, or "" for a stack
 * @param state the release's revision, or the stack's status
 */
public record DeployedPart(String item, String type, String name, String version, String state) {
    private static final String RELEASE = "Helm release";

    public static List<DeployedPart> of(KubeObject resource) {
        KubeObject status = KubeObject.of(resource.object("status"));
        Stream<DeployedPart> stack = StackId.parse(status.text("stackID")).stream()
                .map(id -> new DeployedPart(
                        /* item= */ "", "Stack", id.name(), /* version= */ "", status.text("resourceStatus")));
        String releaseName = resource.text("spec", "releaseName");
        Stream<DeployedPart> own =
                release(/* item= */ "", releaseName.isEmpty() ? resource.name() : releaseName, status)
                        .or(() -> release(/* item= */ "", resource.name(), KubeObject.of(status.object("release"))))
                        .stream();
        Stream<DeployedPart> ofItems = Json.array(status.get("results")).stream()
                .map(result -> KubeObject.of(Json.object(result)))
                .flatMap(result -> release(result.text("name"), result.text("name"), result).stream());
        return Stream.of(stack, own, ofItems).flatMap(parts -> parts).toList();
    }

    private static Optional<DeployedPart> release(String item, String name, KubeObject fields) {
        return fields.text("revision").matches("[1-9]\\d*")
                ? Optional.of(new DeployedPart(
                        item, RELEASE, name, fields.text("chartVersion"), "revision " + fields.text("revision")))
                : Optional.empty();
    }
}
