package dev.drover.routing.dryrun;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.kube.inmemory.InMemoryCluster;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.json.JsonDiff;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.engine.run.OperationCall;
import dev.drover.routing.HttpCall;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * This record describes a side effect that a reconcile would have. The names of the record's fields are keys in the
 * JSON output of {@code drover plan}, where an absent value is an empty string.
 *
 * @param operation an operation such as {@code helm:upgrade} or, for an endpoint that is not Drover's, the scheme and
 *     path
 * @param subject what the operation changes; empty for an endpoint that is not Drover's
 * @param words a description, such as {@code upgrade logging: replicas 2 -> 3}
 * @param hook the {@code hook:} endpoint whose routes called the operation; empty outside a hook
 * @param method the method of an HTTP request; empty for any other side effect
 * @param path the path of an HTTP request; empty for any other side effect
 * @param body the body that was sent to an endpoint that is not Drover's
 */
public record PlannedEffect(
        String operation,
        String subject,
        String words,
        String hook,
        String method,
        String path,
        @JsonIgnore String body) {

    private static final Set<String> VOLATILE_METADATA = Set.of("uid", "resourceVersion", "generation");

    /** Describes a call of one of Drover's operations, which the dry run has not carried out. */
    static PlannedEffect of(OperationCall call) {
        // Drop the scheme and the dashes: "aws2-cloudformation:create-stack" becomes "create stack".
        String verb = call.operation().replaceFirst(".*:", "").replace('-', ' ');
        return new PlannedEffect(
                call.operation(),
                call.subject(),
                sentence(verb, shortName(call.subject()), call.detail().get()),
                /* hook= */ "",
                /* method= */ "",
                /* path= */ "",
                /* body= */ "");
    }

    /** Describes a Kubernetes write that stayed in memory. */
    static PlannedEffect of(OperationCall call, InMemoryCluster.Write write, SecretRedactor secrets) {
        KubeObject object = write.after().or(write::before).orElseThrow();
        String verb = write.before().isEmpty() ? "create" : write.after().isEmpty() ? "delete" : "change";
        String detail = write.before()
                .flatMap(before -> write.after()
                        .map(after -> JsonDiff.between(
                                withoutVolatileMetadata(before),
                                withoutVolatileMetadata(after),
                                // Every value of a Secret is masked.
                                value -> object.kind().equals("Secret") || secrets.revealedBy(value))))
                .orElse("");
        return new PlannedEffect(
                call.operation(),
                object.toString(),
                sentence(verb, object.toString(), detail),
                /* hook= */ "",
                /* method= */ "",
                /* path= */ "",
                /* body= */ "");
    }

    /**
     * Describes a send to an endpoint that is not Drover's. The URI's options are left out, because they may hold
     * credentials.
     */
    static PlannedEffect ofSend(String uri, Optional<HttpCall> request, String body) {
        String target = HttpCall.withoutCredentials(uri);
        String method = request.map(HttpCall::method).orElse("");
        String path = request.map(HttpCall::path).orElse("");
        return new PlannedEffect(
                target,
                /* subject= */ "",
                sentence("send to", target, (method + " " + path).strip()),
                /* hook= */ "",
                method,
                path,
                body);
    }

    /** Returns a copy that names the hook in which it happens, and that shows no value of a Secret. */
    PlannedEffect recorded(String currentHook, SecretRedactor secrets) {
        // If the secret is a whole URL, the path is only a part of it, which masking alone would not find.
        SecretRedactor hidden =
                secrets.revealedBy(operation) && !secrets.revealedBy(path) ? secrets.and(Stream.of(path)) : secrets;
        return new PlannedEffect(
                hidden.mask(operation), subject, hidden.mask(words), currentHook, method, hidden.mask(path), body);
    }

    /** Returns whether this is a send to an endpoint that is not Drover's, whose reply a plan cannot know. */
    public boolean awaitsReply() {
        return words.startsWith("send to ") && !operation.startsWith("outbox:");
    }

    /** Shortens a CloudFormation stack's ARN to the stack's name, and a Helm release's NAMESPACE/NAME to NAME. */
    private static String shortName(String subject) {
        return StackId.parse(subject)
                .map(StackId::name)
                .orElseGet(() -> subject.replaceFirst("^[-a-z0-9]+/(?=[^/]+$)", ""));
    }

    /** Removes the metadata that changes with every write, which would only clutter a diff. */
    private static Map<String, Object> withoutVolatileMetadata(KubeObject object) {
        Map<String, Object> tree = Json.tree(object);
        Json.object(tree.get("metadata")).keySet().removeAll(VOLATILE_METADATA);
        // In a merge patch, null removes the key. This annotation holds a digest of the applied manifest.
        return KubeObject.of(tree)
                .patched(Map.of(
                        "metadata",
                        Map.of("annotations", Collections.singletonMap(ManagedObjectLabels.APPLIED, null))));
    }

    private static String sentence(String verb, String subject, String detail) {
        return (verb + " " + subject).strip() + (detail.isEmpty() ? "" : ": " + detail);
    }

    @Override
    public String toString() {
        return (operation + " " + subject).strip() + (method.isEmpty() ? "" : " (%s %s)".formatted(method, path));
    }
}
