package dev.drover.capability.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.cloudformation.model.AwsTarget;
import dev.drover.component.cloudformation.model.StackDescription;
import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.DeletionPolicy;
import dev.drover.component.model.ownership.ManagedObjectLabels;
import dev.drover.component.model.ownership.OwnerLabels;
import dev.drover.component.model.ownership.ResourceIdentity;
import dev.drover.component.model.ownership.UserIntent;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests which existing stacks a resource with a new UID may manage. The resource's cluster has the ID "here". */
class StackOwnershipTest {

    private static final String ID =
            "arn:aws:cloudformation:us-west-2:123456789012:stack/%s-snstopic-t-shop/stack-uuid";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            this cluster made it                | drover | drover       | earlier | here  | drover |         | true
            a cluster with the same default did | drover | drover       | earlier | there | drover |         | false
            that cluster is confirmed as gone   | drover | drover       | earlier | there | drover | there   | true
            this cluster was rebuilt            | prod   | prod         | earlier | there | prod   |         | true
            a cluster of another name did       | prod   | prod         | earlier | there | test   | unknown | false
            it has only a recorded UID          | drover | drover       | known   |       |        |         | true
            it has only another UID             | drover | drover       | earlier |       |        |         | false
            and the administrator confirms      | drover | drover       | earlier |       |        | unknown | true
            its prefix is the cluster name      | prod   | prod         | earlier |       |        |         | true
            a legacy prefix is the cluster name | prod   | prod         |         |       |        |         | true
            the legacy prefix is the default    | drover | aws-operator |         |       |        |         | false
            and the administrator confirms that | drover | aws-operator |         |       |        | unknown | true
            """)
    void anExistingStackIsReclaimedOnlyWithProofOfOwnership(
            String situation,
            String clusterName,
            String prefix,
            String uid,
            String madeInId,
            String madeInName,
            String confirmed,
            boolean own)
            throws IOException {
        Map<String, String> tags = tags(prefix, uid, madeInId, madeInName);

        ObservedStack observed = observe("{}", clusterName, prefix, confirmed, List.of(), tags);

        assertThat(observed.state()).as(situation).isEqualTo(own ? "CREATE_COMPLETE" : "FOREIGN");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{metadata: {annotations: {drover.dev/adopt: 'true'}}}",
                "{metadata: {annotations: {drover.dev/stack-id: '%s'}}}",
                "{status: {stackID: '%s', memory: {origin: {owner: earlier}}}}"
            })
    void copiedAnnotationsOrStatusDoNotClaimAnotherClustersStack(String fields) throws IOException {
        ObservedStack observed = observe(
                fields.replace("%s", ID.formatted("drover")),
                "drover",
                "drover",
                null,
                List.of("shop"),
                tags("drover", "earlier", "there", "drover"));

        assertThat(observed.state()).isEqualTo("FOREIGN");
        assertThat(observed.detail()).contains("adds there to the setting drover.former-cluster-ids");
    }

    @Test
    void theStackIdAnnotationDoesNotClaimAStackOfAClusterWithAnotherPrefix() throws IOException {
        String fields = "{metadata: {annotations: {drover.dev/stack-id: '%s'}}}".formatted(ID.formatted("prod"));

        ObservedStack observed =
                observe(fields, "test", "test", "unknown", List.of(), tags("prod", "earlier", null, null));

        assertThat(observed.state()).isEqualTo("FOREIGN");
        assertThat(observed.detail()).contains("remove its annotation drover.dev/stack-id");
    }

    private static Map<String, String> tags(String prefix, String uid, String clusterId, String clusterName) {
        Map<String, String> tags =
                new HashMap<>(Map.of("Namespace", "shop", "ResourceName", "t", "ClusterName", prefix));
        tags.put(ManagedObjectLabels.OWNER, uid);
        tags.put(OwnerLabels.CLUSTER_ID, clusterId);
        tags.put(OwnerLabels.CLUSTER_NAME, clusterName);
        tags.values().removeIf(Objects::isNull);
        return tags;
    }

    private static ObservedStack observe(
            String fields,
            String clusterName,
            String prefix,
            String confirmed,
            List<String> trusted,
            Map<String, String> tags)
            throws IOException {
        KubeObject topic = Fixtures.object("{kind: SNSTopic, metadata: {name: t, namespace: shop, uid: new}}")
                .patched(Fixtures.object(fields));
        StackKind kind = new StackKind(
                Files.readString(Tools.project("routes/stacks/snstopic.kind.yaml")),
                Files.readString(Tools.project("routes/stacks/snstopic.template.yaml")));
        StackFunctions stacks = new StackFunctions(
                () -> List.of(kind),
                new StackPolicy(prefix, "us-west-2", "", trusted, "default", "", List.of(), false, Duration.ZERO));
        ResourceIdentity identity = new ResourceIdentity(
                OwnerLabels.of(topic, "here", clusterName),
                Set.of("known"),
                confirmed == null ? Set.of() : Set.of(confirmed));
        StackId id = StackId.parse(ID.formatted(tags.get("ClusterName"))).orElseThrow();
        return stacks.observe(
                stacks.plan(
                        topic,
                        null,
                        FoundObjects.NOTHING,
                        UserIntent.of(List.of(topic), DeletionPolicy.DELETE, identity),
                        AccountGrant.of(Optional.empty(), new AwsTarget("us-west-2", "", ""), false)),
                new StackDescription(
                        new StackDescription.Stack(
                                id,
                                "CREATE_COMPLETE",
                                "",
                                Instant.EPOCH,
                                "",
                                false,
                                Map.of(),
                                Map.of(),
                                tags,
                                List.of(),
                                ""),
                        Instant.EPOCH));
    }
}
