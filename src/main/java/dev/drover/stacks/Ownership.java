package dev.drover.stacks;

import dev.drover.component.cloudformation.model.StackView;
import dev.drover.component.model.Intent;
import dev.drover.component.model.KubeObject;
import dev.drover.component.model.ObjectRef;
import java.util.Optional;

/** Whether a stack is a resource's own, by its tags. */
final class Ownership {
    static final String UID_TAG = "drover.dev/uid";

    private Ownership() {}

    /** Why the resource may not have the stack; empty if it may. */
    static Optional<String> objection(Wanted wanted, StackView.Stack stack) {
        KubeObject resource = wanted.resource;
        String owner = ObjectRef.key(
                stack.tags().getOrDefault("Namespace", ""), stack.tags().getOrDefault("ResourceName", ""));
        String uid = stack.tags().getOrDefault(UID_TAG, "");
        boolean tagged = stack.tags().containsKey("ResourceName");
        boolean recorded = stack.id().arn().equals(wanted.stored.stackID());
        if (tagged && !owner.equals(ObjectRef.key(resource.namespace(), resource.name()))) {
            return Optional.of("the stack %s belongs to the resource %s. Give this one another name."
                    .formatted(stack.id().name(), owner));
        }
        // The tags do not tell the kind, but the name does.
        String ending = Wanted.sanitised(String.join("-", "", wanted.type(), resource.name(), resource.namespace()));
        if (tagged
                && (uid.equals(resource.uid()) || (recorded && stack.id().name().endsWith(ending)))) {
            return Optional.empty();
        }
        // Under the original's CRDs anyone could write status.stackID, so that alone proves nothing.
        boolean trusted = wanted.policy.trustedNamespaces().contains(resource.namespace());
        if (trusted && (recorded || wanted.intent.adopt())) {
            return Optional.empty();
        }
        return Optional.of("the stack %s was made by %s and is left alone. To take it over, set %s to \"true\"%s."
                .formatted(
                        stack.id().name(),
                        tagged ? "an earlier resource of this name" : "another tool",
                        Intent.ADOPT,
                        trusted ? "" : " and have this namespace added to drover.stacks.trusted-namespaces"));
    }
}
