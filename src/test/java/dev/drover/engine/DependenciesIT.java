package dev.drover.engine;

import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Tests {@code drover.dev/depends-on} on a kind whose route does nothing to support it. A Widget of size 1 is not
 * Ready.
 */
class DependenciesIT extends EngineTestBase {
    private static final String STEPS = """
            - filter:
                simple: ${body[spec][size]} == 1 && ${variable.deleting} == false
                steps: [to: "reconcile:progressing?reason=Working"]
            """;

    @Test
    void aResourceIsReconciledOnlyOnceAllItsDependenciesAreReady() throws Exception {
        start("", STEPS);
        createWithDependencies("top", "Widget/base, configmaps/settings");
        assertThat(awaitReason("top", "DependencyMissing").message()).contains("/base", "configmaps/settings");
        create("base", 1);
        TestCluster.ADMIN.kubectl("create", "configmap", "settings", "--namespace", namespace);
        eventually(() -> assertThat(awaitReason("top", "DependencyNotReady").message())
                .isEqualTo("waiting for Widget/base to be Ready"));
        assertThat(reconciles).noneMatch(context -> context.startsWith("top"));

        patch("base", "spec: {size: 2}");
        awaitReady("top");
    }

    @Test
    void aDeletionWaitsForItsDependentsEvenAcrossARestartAndNamesThem() throws Exception {
        start("", STEPS);
        create("base", 0);
        createWithDependencies("middle", "Widget/base");
        createWithDependencies("top", WIDGETS + "/middle");
        awaitReady("top");
        restart();
        delete("base");
        delete("middle");
        reconciles.clear();
        start("", STEPS);

        assertThat(awaitReason("base", "StillNeeded").message()).isEqualTo("waiting for the deletion of Widget/middle");
        delete("top");
        awaitGone("base");
        assertThat(reconciles).containsExactly("top:0", "middle:0", "base:0");
    }

    @Test
    void aCycleIsReportedAndNeverBlocksDeletion() throws Exception {
        start("", STEPS);
        createWithDependencies("a", "Widget/b");
        createWithDependencies("b", "Widget/a");
        createWithDependencies("self", "Widget/self");
        assertThat(awaitReason("a", "DependencyCycle").message())
                .startsWith("Widget/a -> Widget/b -> Widget/a is a cycle");
        awaitReason("b", "DependencyCycle");
        awaitReason("self", "DependencyCycle");

        Stream.of("a", "self").forEach(this::delete);
        Stream.of("a", "self").forEach(this::awaitGone);
        awaitReason("b", "DependencyMissing");
    }

    @Test
    void theRetainPolicyAllowsDeletingAResourceThatHasDependents() throws Exception {
        start("", STEPS);
        create("base", 0);
        createWithDependencies("top", "Widget/base");
        awaitReady("top");
        delete("base");
        awaitReason("base", "StillNeeded");

        patch("base", "metadata: {annotations: {drover.dev/deletion-policy: retain}}");
        awaitGone("base");
    }

    @Test
    void anInvalidReferenceIsReportedAndBlocksNoDeletion() throws Exception {
        start("", STEPS);
        Map<String, String> causes = Map.of(
                "base", "is not KIND/NAME",
                "Widget/other-namespace/base", "of an object in this namespace",
                "Wdiget/base", "is not a kind that this Drover reconciles",
                "namespaces/default", "refers only to objects in its own");
        causes.forEach((reference, cause) -> {
            String name = TestCluster.uniqueName("w");
            createWithDependencies(name, reference);
            assertThat(awaitReason(name, "InvalidAnnotation").message()).contains(cause);
            delete(name);
            eventually(
                    () -> assertThat(TestCluster.get(WIDGETS, namespace, name)).isEmpty());
        });
    }

    @Test
    @Slow
    void aDependencyOnAKindWhoseCrdArrivesLaterIsFoundWithoutAnEdit() throws Exception {
        start("", STEPS);
        String group = TestCluster.uniqueName("late") + ".example.com";
        createWithDependencies("top", "gears." + group + "/first");
        awaitReason("top", "InvalidAnnotation");

        TestCluster.ADMIN.kubectl(
                "apply", "-f", TestCluster.ADMIN.workspace().write("gears.yaml", """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: gears.%1$s}
                spec:
                  group: %1$s
                  scope: Namespaced
                  names: {kind: Gear, plural: gears}
                  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
                """.formatted(group)));
        awaitReason("top", "DependencyMissing");
    }

    private void createWithDependencies(String name, String references) {
        create(name, 0, "{drover.dev/depends-on: '%s'}".formatted(references));
    }
}
