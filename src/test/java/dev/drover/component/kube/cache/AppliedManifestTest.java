package dev.drover.component.kube.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.component.model.ownership.OwnerLabels;
import dev.drover.testing.Fixtures;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests when an existing object contains a manifest, and who owns one that has no owner reference or annotation. */
class AppliedManifestTest {
    private final KubeObject owner = object("Widget", "mine");
    private final KubeObject desired = object("ConfigMap", "settings").patched(Map.of("data", Map.of("a", "1")));
    private final AppliedManifest manifest = AppliedManifest.of(desired, Optional.of(owner));
    private final KubeObject applied = withMetadata(desired, "annotations", ManagedObjectLabels.APPLIED, "v1-earlier");

    @Test
    void anObjectInStoredFormat1IsRecognisedByItsContent() {
        assertThat(manifest.belongsToSameOwner(applied)).isTrue();
        assertThat(manifest.belongsToSameOwner(applied.patched(Map.of("data", Map.of("a", "2")))))
                .isFalse();
    }

    @Test
    void anObjectThatDroverNeverAppliedIsNotRecognised() {
        assertThat(manifest.belongsToSameOwner(desired)).isFalse();
    }

    @Test
    void theChildOfAnotherResourceIsNotRecognisedAlthoughItContainsTheManifest() {
        assertThat(manifest.belongsToSameOwner(childOf(object("Widget", "other"))))
                .isFalse();
        assertThat(manifest.belongsToSameOwner(childOf(owner))).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {hard: {pods: "5"}}                      | {hard: {pods: 5}}                         | true
            {hard: {pods: "5"}}                      | {hard: {pods: 6}}                         | false
            {hard: {pods: 2k}}                       | {hard: {pods: 2000}}                      | true
            {containers: [{limits: {cpu: 500m}}]}    | {containers: [{limits: {cpu: 0.5}}]}      | true
            {limits: {cpu: 500m}}                    | {limits: {cpu: ".5"}}                     | true
            {limits: {memory: 1Gi}}                  | {limits: {memory: 1024Mi}}                | true
            {limits: {memory: 1536Mi}}               | {limits: {memory: 1.5Gi}}                 | true
            {limits: {memory: 129M}}                 | {limits: {memory: "129e6"}}               | true
            {limits: {memory: 1Gi}}                  | {limits: {memory: 1G}}                    | false
            {limits: {memory: 1Gi}}                  | {limits: {memory: plenty}}                | false
            {limits: {memory: 1Gi}}                  | {limits: {memory: "1e999999999"}}         | false
            {limits: {}}                             | {limits: {memory: 1Gi}}                   | false
            {emptyDir: {sizeLimit: 2Gi}}             | {emptyDir: {sizeLimit: 2048Mi}}           | true
            {data: {version: "1.1"}}                 | {data: {version: "1.10"}}                 | false
            {env: [{value: 1k}]}                     | {env: [{value: "1000"}]}                  | false
            """)
    void aQuantityMatchesTheFormInWhichItIsStored(String stored, String wanted, boolean contained) {
        assertThat(AppliedManifest.containsAll(Fixtures.object(stored), Fixtures.object(wanted)))
                .isEqualTo(contained);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {spec: {}}            | {spec: {hostNetwork: false}}                         | true
            {spec: {}}            | {spec: {hostNetwork: true}}                          | false
            {spec: {tty: true}}   | {spec: {tty: false}}                                 | false
            {spec: {}}            | {spec: {minReadySeconds: 0}}                         | true
            {spec: {}}            | {spec: {minReadySeconds: 5}}                         | false
            {env: [{name: a}]}    | {env: [{name: a, value: ""}]}                        | true
            {env: [{name: a}]}    | {env: [{name: a, value: b}]}                         | false
            {data: {}}            | {data: {value: ""}}                                  | false
            {spec: {}}            | {spec: {replicas: 0}}                                | false
            {securityContext: {}} | {securityContext: {allowPrivilegeEscalation: false}} | false
            """)
    void aMissingValueMatchesOnlyWhereTheApiServerOmitsIt(String stored, String wanted, boolean contained) {
        assertThat(AppliedManifest.containsAll(Fixtures.object(stored), Fixtures.object(wanted)))
                .isEqualTo(contained);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {min: {version: "1.1"}} | {min: {version: "1.10"}}
            {spec: {}}              | {spec: {paused: false}}
            """)
    void aCustomResourceMustMatchExactly(String stored, String wanted) {
        Map<String, Object> custom = Map.of("apiVersion", "example.com/v1");

        assertThat(AppliedManifest.containsAll(
                        Fixtures.object(stored).patched(custom),
                        Fixtures.object(wanted).patched(custom)))
                .isFalse();
    }

    @Test
    void aSecretIsSentWithItsTextsInDataAndKeepsTheDigestOfItsManifest() {
        KubeObject secret = secretWith("{user: me, port: '5432', password: null}");

        KubeObject sent = AppliedManifest.of(secret, Optional.empty()).object();

        assertThat(sent).doesNotContainKey("stringData");
        assertThat(sent.object("data")).isEqualTo(Map.of("user", "bWU=", "port", "NTQzMg==", "password", ""));
        assertThat(sent.annotation(ManagedObjectLabels.APPLIED)).isEqualTo(Digest.of(secret));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{login: {password: hunter2}}",
                "{login: [hunter2]}",
                "{login: 1.10}",
                "{login: 123}",
                "{login: true}"
            })
    void aSecretWithAValueThatIsNoTextIsRefusedWithoutShowingIt(String stringData) {
        assertThatThrownBy(() -> AppliedManifest.of(secretWith(stringData), Optional.empty()))
                .hasMessage(
                        "Secret shop/login: stringData.login must be text. Put the value in quotes, or convert it with jq's tostring.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{apiVersion: example.com/v1}", "{kind: Widget}"})
    void stringDataOfAnotherKindIsSentAsItIs(String otherKind) {
        KubeObject other = secretWith("{port: 5432}").patched(Fixtures.object(otherKind));

        KubeObject sent = AppliedManifest.of(other, Optional.empty()).object();

        assertThat(sent).doesNotContainKey("data");
        assertThat(sent.object("stringData")).isEqualTo(other.object("stringData"));
    }

    private static KubeObject secretWith(String stringData) {
        return Fixtures.object(
                "{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: shop}, stringData: %s}"
                        .formatted(stringData));
    }

    private KubeObject childOf(KubeObject resource) {
        return withMetadata(applied, "labels", OwnerLabels.RESOURCE, OwnerLabels.digestOf(resource));
    }

    private static KubeObject withMetadata(KubeObject object, String field, String key, String value) {
        return object.patched(Map.of("metadata", Map.of(field, Map.of(key, value))));
    }

    private static KubeObject object(String kind, String name) {
        return KubeObject.of(
                Map.of("apiVersion", "v1", "kind", kind, "metadata", Map.of("name", name, "namespace", "shop")));
    }
}
