package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNullElse;

import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.UserIntent;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Holds what one resource asks of CloudFormation, as it is known before the reconcile calls AWS. Routes have it in the
 * variable {@code desired}, and read its public methods.
 */
public final class DesiredStack {
    /**
     * The annotation that holds the stack's ID. A backup tool keeps annotations even if it drops the status. The
     * annotation tells Drover which stack to describe, but it is no proof that the resource owns that stack.
     */
    static final String STACK_ID = "drover.dev/stack-id";

    private static final Pattern STACK_NAME = Pattern.compile("[a-zA-Z][-a-zA-Z0-9]{0,127}");

    final KubeObject resource;
    final StackKind kind;
    final UserIntent intent;
    final StackPolicy policy;
    final StackStatus storedStatus;
    final StackInputs inputs;

    /**
     * Whether the stacks of other Kubernetes resources share an AWS resource with this stack. For example, all
     * subscriptions of a queue share the queue's policy.
     */
    final boolean hasSiblings;

    /** The stored state, which is kept in {@code status.memory} between reconciles. */
    private final StackMemory memory;

    private final String region;

    DesiredStack(InputResolver resolver, FoundObjects found, UserIntent intent) {
        this.hasSiblings = resolver.hasSiblings();
        this.resource = resolver.resource;
        this.kind = resolver.kind;
        this.intent = intent;
        this.policy = resolver.policy;
        this.region = resolver.grant.target().region();
        this.storedStatus = StackStatus.of(resource);

        // A resource with a stack ID but no stored state comes from the AWS Service Operator, and its spec counts as
        // applied. The real digest needs resolved inputs, which may take several reconciles, so this digest of the raw
        // spec is stored in its place until the inputs are resolved.
        String legacyDigest = "legacy-" + Digest.of(resource.object("spec"));
        StackMemory memory = requireNonNullElse(
                storedStatus.memory(),
                storedStatus.stackID().isEmpty()
                        ? StackMemory.NEW
                        : StackMemory.NEW.withCreatedByAnotherTool(true).withAppliedDigest(legacyDigest));
        memory = (intent.retry() ? memory.afterRetry() : memory).withAccount(resolver.grant.name());
        this.inputs = validate(resolver.resolve(found, intent), memory);
        if (this.inputs instanceof StackInputs.Resolved resolved) {
            memory = memory.withCustomDefault(resolved.customTemplate() && !resolver.access.namesTemplate());
            memory = memory.withTagKeys(Stream.concat(memory.tagKeys().stream(), resolved.tags().keySet().stream())
                    .distinct()
                    .sorted()
                    .toList());
            memory = memory.appliedDigest().equals(legacyDigest) ? memory.withAppliedDigest(resolved.digest()) : memory;
            if (resolved.customTemplate() && memory.appliedDigest().equals(resolved.digest())) {
                memory = memory.withOrigin(memory.originOrUnknown().withKnownTemplate());
            }
        }
        this.memory = memory;
    }

    /**
     * Returns the given inputs, or Invalid ones if the stack's name is too long, or if the stack uses a
     * CloudFormationTemplate in place of the kind's built-in template and that CloudFormationTemplate is gone.
     */
    private StackInputs validate(StackInputs candidate, StackMemory memory) {
        if (!STACK_NAME.matcher(stackName()).matches()) {
            return new StackInputs.Unresolved(
                    StackState.Invalid,
                    "the stack's name would be %s, but AWS takes at most 128 characters".formatted(stackName()));
        }
        // Falling back to the built-in template would remove whatever the custom template had added to the stack.
        return memory.customDefault()
                        && candidate instanceof StackInputs.Resolved resolved
                        && !resolved.customTemplate()
                ? new StackInputs.Unresolved(
                        StackState.Invalid,
                        "the template %s/%s is gone or no longer trusted. Put it back, or set %s to use the built-in one."
                                .formatted(policy.defaultNamespace(), type(), UserIntent.RETRY))
                : candidate;
    }

    /** Returns the resource's kind in lower case. */
    public String type() {
        return kind.type();
    }

    /** Returns the name of the resource's stack, or the name that a new stack would get. */
    public String stackName() {
        return knownId(resource)
                .flatMap(StackId::parse)
                .map(StackId::name)
                .orElseGet(() ->
                        sanitiseName(String.join("-", policy.prefix(), type(), resource.name(), resource.namespace())));
    }

    /**
     * Returns the argument for DescribeStacks. The argument is the ID once that is known, since a later stack may reuse
     * the name.
     */
    public String stackIdOrName() {
        Optional<String> id = knownId(resource);
        if (id.isPresent()) {
            return id.get();
        }
        // AWS answers a name that is too long with an error, which would block the deletion of the resource.
        return stackName().substring(0, Math.min(stackName().length(), 128));
    }

    /** Whether the stack's ID is known only from the annotation, because the status has no ID. */
    public boolean idFromAnnotation() {
        return storedStatus.stackID().isEmpty() && knownId(resource).isPresent();
    }

    /** Whether the resource's stack is in another region than Drover asks in, as after a change of the setting. */
    public boolean inOtherRegion() {
        return knownId(resource)
                .flatMap(StackId::parse)
                .filter(id -> !id.region().equals(region))
                .isPresent();
    }

    /**
     * Whether the template retains an AWS resource that other stacks share. A rollback must then keep that AWS resource
     * too.
     */
    public boolean sharesResources() {
        StackKind.Shared shared = kind.mapping().shared();
        return shared != null
                && inputs instanceof StackInputs.Resolved resolved
                && resolved.template().retains(shared.type());
    }

    /** Returns the merge patch that removes the annotation with the stack's ID. */
    public Map<String, Object> forgetPatch() {
        return resource.annotation(STACK_ID).isEmpty()
                ? Map.of()
                : Map.of("metadata", Map.of("annotations", Collections.singletonMap(STACK_ID, null)));
    }

    /** Whether the stack has the name that this resource would give it, ignoring the prefix. */
    static boolean matchesName(KubeObject resource, StackId id) {
        String type = resource.kind().toLowerCase(Locale.ROOT);
        return id.name().endsWith(sanitiseName(String.join("-", "", type, resource.name(), resource.namespace())));
    }

    /**
     * Returns the stack's ID from the status or else from the annotation; empty if neither has it. The annotation
     * counts only if it names a stack of this resource, because a manifest that was copied under another name still
     * carries the annotation of its source.
     */
    static Optional<String> knownId(KubeObject resource) {
        String recorded = resource.text("status", "stackID");
        return recorded.isEmpty()
                ? StackId.parse(resource.annotation(STACK_ID))
                        .filter(id -> matchesName(resource, id))
                        .map(StackId::arn)
                : Optional.of(recorded);
    }

    /** Masks the values that the stack's parameters take from Secrets, which AWS may quote in a reason. */
    String mask(String text) {
        if (inputs instanceof StackInputs.Resolved resolved) {
            return resolved.parameters().secrets().mask(text);
        }
        return ListedParameters.readsSecret(resource) && !text.isEmpty() ? "see the stack's events in AWS" : text;
    }

    /** Whether a text holds a value that a parameter takes from a Secret, or may do so while that value is unknown. */
    boolean revealsSecret(String text) {
        return inputs instanceof StackInputs.Resolved resolved
                ? resolved.parameters().secrets().revealedBy(text)
                : ListedParameters.readsSecret(resource);
    }

    public StackMemory memory() {
        return memory;
    }

    /**
     * Returns the digest of the inputs, or "" while they are unresolved. The stored state uses "" for "unknown" too.
     */
    String digest() {
        return inputs instanceof StackInputs.Resolved resolved ? resolved.digest() : "";
    }

    /**
     * Returns the client token of a create, or the name of a change set. The token is unique to this resource, attempt
     * and inputs, and is the same after a crash, so that a repeated request has no second effect.
     */
    String token(int attempt) {
        return "drover-%s-%d-%s".formatted(resource.uid(), attempt, digest());
    }

    /**
     * Returns the values of those parameters of a template that say whose stack it is. A Stack's have other names than
     * the tags, since many templates mean something else by Namespace or ClusterName.
     */
    Map<String, String> identityParameters(StackTemplate template) {
        Map<String, String> parameters = new TreeMap<>(
                kind.mapping().anyTemplate()
                        ? Map.of(
                                ListedParameters.NAMESPACE,
                                resource.namespace(),
                                ListedParameters.NAME,
                                resource.name())
                        : identityTags());
        parameters.keySet().retainAll(template.parameters());
        return parameters;
    }

    /** Returns the tags that every stack gets. */
    Map<String, String> identityTags() {
        return Map.of(
                "ResourceName",
                resource.name(),
                "ResourceVersion",
                resource.resourceVersion(),
                "Namespace",
                resource.namespace(),
                "ClusterName",
                policy.prefix());
    }

    static String sanitiseName(String name) {
        return name.replaceAll("[^a-zA-Z0-9_-]+", "-");
    }

    @Override
    public String toString() {
        return resource.toString();
    }
}
