package dev.drover.component.helm.model;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.JsonPointer;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.object.KubeObject;
import dev.drover.testing.Fixtures;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which differences between a manifest and an object count as drift, and who is named for them. */
class ObjectComparisonTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {a: 1}                          | {a: 1, b: 2}                           | ''                | b
            {a: [], b: {}, c: ""}           | {}                                     | ''                | a c
            {a: {b: 1}}                     | {}                                     | a.b               | a.b
            {a: {b: 1}}                     | {a: text}                              | a                 | a
            {a: [1, 2]}                     | {a: [1, 3]}                            | a[1]              | a[1]
            {a: [1, 2]}                     | {a: [1]}                               | a                 | a
            {a: [{name: x}, {name: z}]}     | {a: [{name: z}, {name: w}, {name: x}]} | ''                | a[name=w]
            {a: [{name: x, v: 1}]}          | {a: [{name: z}, {name: x, v: 2}]}      | a[name=x].v       | a[name=x].v a[name=z]
            {status: {a: 1}, metadata: {}}  | {metadata: {generation: 2}}            | ''                | ''
            """)
    void fieldsAreComparedAndListsAreMatchedByName(String expected, String actual, String declared, String all) {
        assertThat(paths(ObjectComparison.ofDeclaredFields(Fixtures.object(expected), Fixtures.object(actual))))
                .isEqualTo(declared);
        assertThat(paths(ObjectComparison.ofAllFields(Fixtures.object(expected), Fixtures.object(actual))))
                .isEqualTo(all);
    }

    @Test
    void eachChangeNamesOnlyTheManagerOfItsField() {
        KubeObject live = Fixtures.object("""
                metadata:
                  managedFields:
                    - {manager: helm, fieldsV1: {"f:ports": {'k:{"port":80}': {"f:port": {}}}}}
                    - {manager: kubectl-edit, fieldsV1: {"f:ports": {'k:{"port":80}': {"f:target": {}}}}}
                    - {manager: argo, fieldsV1: {"f:selector": {}}}
                ports: [{port: 80, target: 9}]
                selector: {app: other}
                """);
        KubeObject manifest =
                Fixtures.object("{ports: [{port: 80, target: 8}], selector: {app: shop}, type: NodePort}");

        assertThat(ObjectComparison.ofDeclaredFields(manifest, live))
                .map(change -> change.describeDrift("Service", SecretRedactor.NONE))
                .containsExactly(
                        "ports[0].target is 9 and should be 8 (set by kubectl-edit)",
                        "selector.app is \"other\" and should be \"shop\" (set by argo)",
                        "type is unset and should be \"NodePort\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kube-controller-manager | scale | replicas | 2    | 5      | 5
            kubectl                 | scale | replicas | 2    | 5      | 2
            other-operator          | ''    | replicas | 2    | 5      | 2
            cainjector              | ''    | caBundle | Cg== | pem    | pem
            aggregator              | ''    | rules    | []   | [read] | [read]
            kubectl-edit            | ''    | rules    | []   | [read] | []
            """)
    void aFieldThatAControllerIsExpectedToSetIsLeftToIt(
            String manager, String subresource, String field, String declared, String live, String applied) {
        String spec = "spec: {" + field + ": %s}\n";
        String managers =
                "metadata: {managedFields: [{manager: %s, subresource: '%s', fieldsV1: {'f:spec': {'f:%s': {}}}}]}"
                        .formatted(manager, subresource, field);

        assertThat(DriftRules.yielding(
                        Fixtures.object(spec.formatted(declared)),
                        Fixtures.object(spec.formatted(live) + managers),
                        List.of()))
                .isEqualTo(Fixtures.object(spec.formatted(applied)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /a     | {a: 1, ab: 1}                          | {a: 2, ab: 2}          | {a: 2, ab: 1}
            /a~1b  | {a/b: 1, c: 1}                         | {}                     | {c: 1}
            ''     | {a: 1, b: 1}                           | {a: 2, b: 2}           | {a: 2, b: 2}
            /a/0   | {a: [1, 2]}                            | {a: [7, 8, 9]}         | {a: [7, 2]}
            /a     | {a: [{name: p}, {name: q}, {name: r}]} | {a: [{name: r}]}       | {a: [{name: r}]}
            /a/0/v | {a: [{name: p, v: 1}]}                 | {a: [{name: q, v: 2}]} | {a: [{name: p, v: 1}]}
            """)
    void anIgnoredFieldKeepsTheValueInTheCluster(String path, String manifest, String live, String applied) {
        assertThat(DriftRules.yielding(
                        Fixtures.object(manifest), Fixtures.object(live), List.of(JsonPointer.parse("path", path))))
                .isEqualTo(Fixtures.object(applied));
    }

    @ParameterizedTest
    @CsvSource({
        "batch/v1, Job, Never, true",
        "example.com/v1, Job, Never, false",
        "v1, Pod, OnFailure, true",
        "v1, Pod, Always, false"
    })
    void onlyJobsAndPodsThatEndRunOnce(String apiVersion, String kind, String restartPolicy, boolean once) {
        String object = "{apiVersion: %s, kind: %s, metadata: {name: a}, spec: {restartPolicy: %s}}"
                .formatted(apiVersion, kind, restartPolicy);
        assertThat(DriftRules.runsOnce(ManifestObject.parse(object).get(0))).isEqualTo(once);
    }

    @Test
    void aManagerThatOwnsOnlyTheMapIsNotNamedForAnothersKey() {
        KubeObject live = Fixtures.object("""
        metadata:
          managedFields:
            - {manager: helm, fieldsV1: {"f:data": {}}}
            - {manager: kubectl-patch, fieldsV1: {"f:data": {"f:pin": {}}}}
        data: {pin: b}
        """);
        assertThat(ObjectComparison.ofDeclaredFields(Fixtures.object("data: {pin: a}"), live))
                .flatMap(FieldChange::managers)
                .extracting(FieldChange.FieldOwner::name)
                .containsExactly("kubectl-patch");
    }

    private static String paths(List<FieldChange> changes) {
        return changes.stream().map(FieldChange::path).collect(joining(" "));
    }
}
