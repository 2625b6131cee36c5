package dev.drover.sandbox.demo;

import dev.drover.sandbox.LocalAws;
import dev.drover.sandbox.Session;
import dev.drover.sandbox.cloudformation.Fault;
import java.util.List;

/** Two caches, of which one recovers from a rollback. */
final class StacksExhibit implements Exhibit {
    private static final String CACHES = "elasticaches.service-operator.aws";

    private final Session user;

    StacksExhibit(Session user, LocalAws aws) {
        this.user = user;
        aws.cloudFormation()
                .failNext(
                        "drover-elasticache-carts-" + NAMESPACE,
                        Fault.CREATE,
                        "The zone has no capacity for this node type.");
    }

    @Override
    public String folder() {
        return "stacks";
    }

    @Override
    public List<String> types() {
        return List.of(CACHES);
    }

    @Override
    public void check() {
        Exhibit.expect(
                "the Service of sessions",
                "sessions.aws.invalid:6379",
                Exhibit.field(user, "service", "sessions", "{.spec.externalName}:{.spec.ports[0].port}"));
        Exhibit.expect(
                "the rollback count of carts", "1", Exhibit.field(user, CACHES, "carts", "{.spec.rollbackCount}"));
        System.out.println("The Service sessions points at its cache, and carts recovered from one rollback.");
    }

    @Override
    public void tearDown() {
        user.kubectl("delete", CACHES, "--all", "--namespace", NAMESPACE, "--timeout=2m");
        System.out.println("Deleting the caches removed their stacks.");
    }

    @Override
    public String suggestions() {
        return """
                Ask for a change that would replace a cache, and Drover waits for your approval:
                  kubectl patch elasticache sessions --namespace drover-demo --type merge --patch '{"spec": {"port": 7000}}'
                """;
    }
}
