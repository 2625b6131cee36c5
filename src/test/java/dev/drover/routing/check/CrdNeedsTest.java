package dev.drover.routing.check;

import static dev.drover.routing.check.CheckedFolder.TENANT_CRD;
import static dev.drover.routing.check.CheckedFolder.assertError;
import static dev.drover.routing.check.CheckedFolder.assertWarning;
import static dev.drover.routing.check.CheckedFolder.tenant;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests where the check finds a CRD, and what it requires of the CRD's status. */
class CrdNeedsTest {
    private static final String OPEN_STATUS = "status: {type: object, x-kubernetes-preserve-unknown-fields: true}";
    private static final String CONDITIONS =
            "conditions: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}";
    private static final String BASICS = CONDITIONS + ", observedGeneration: {type: integer}";

    @Test
    void aStatusFieldThatTheCrdWouldDropIsRefused() {
        String crd = withStatus(BASICS + ", recordId: {type: string}");
        assertThat(tenant("to: 'reconcile:status?field=recordId&value=1'")
                        .with("crd.yaml", crd)
                        .check())
                .isEmpty();
        assertError(
                tenant("to: 'reconcile:status?field=recrodId&value=1'")
                        .with("crd.yaml", crd)
                        .check(),
                "a.camel.yaml:2",
                "The CRD of Tenant would drop status.recrodId. Did you mean recordId?");
    }

    @Test
    void everyKindNeedsTheStatusSubresourceAndTheCommonFields() {
        CheckedFolder folder = tenant("log: a");
        assertError(
                folder.with("crd.yaml", TENANT_CRD.replace("subresources: {status: {}}", ""))
                        .check(),
                "crd.yaml:1",
                "has no status subresource");
        assertError(folder.with("crd.yaml", withStatus(CONDITIONS)).check(), "crd.yaml:1", "status.observedGeneration");
        assertError(
                folder.with(
                                "crd.yaml",
                                withStatus(
                                        "observedGeneration: {type: integer}, conditions: {type: array, items: {type: object}}"))
                        .check(),
                "crd.yaml:1",
                "status.conditions");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            outbox       | setBody: {constant: a}, to: 'outbox:chat'   | outbox:chat
            retryBudgets | to: 'reconcile:count-failure?reason=A'      | timer:a
            stalledItems | log: a                                      | hook:after-stall
            release      | setVariable: {name: desired, constant: a}, to: 'direct:release-converge' | timer:a
            """)
    void aFieldIsRequiredOnceARouteNeedsItAndTheAdvisedSchemaIsEnough(String field, String steps, String otherRoute) {
        CheckedFolder folder = tenant(steps).route("b", otherRoute, "log: b");
        List<String> errors = folder.with("crd.yaml", withStatus(BASICS)).check();
        assertError(errors, "crd.yaml:1", "status." + field);
        String advised = errors.get(0).replaceFirst(".*Declare it as \"(.*)\"\\.", "$1");
        assertThat(folder.with("crd.yaml", withStatus(BASICS + ", " + advised)).check())
                .isEmpty();
    }

    @Test
    void aKindWithNoKnownCrdGetsOneWarningAndKubernetesOwnKindsGetNone() {
        CheckedFolder folder = withoutCrd()
                .route("b", "reconcile:namespaces.", "log: a")
                .route("c", "reconcile:deployments.apps", "log: a");
        assertWarning(
                folder.check(),
                "a.camel.yaml:1",
                "The fields of tenants.example.com are not checked. Put its CRD into this folder");
    }

    @Test
    void theClusterIsAskedOnceAndOnlyForACrdThatIsNeeded() {
        List<String> asked = new ArrayList<>();
        CrdSource cluster = name -> {
            asked.add(name);
            return Optional.of(tenantCrd());
        };
        assertError(withoutCrd().check(/* inOperator= */ false, cluster), "a.camel.yaml:2", "Did you mean owner?");
        assertThat(tenant("log: '${body[spec][owner]}', to: 'kube:list?type=others.example.com&output=unread'")
                        .check(/* inOperator= */ false, cluster))
                .isEmpty();
        assertThat(asked).containsExactly("tenants.example.com");
    }

    @Test
    void aCrdInTheClusterCannotKeepTheOperatorFromLoadingItsRoutes() {
        assertWarning(
                withoutCrd().check(/* inOperator= */ true, name -> Optional.of(tenantCrd())),
                "a.camel.yaml:2",
                "Did you mean owner?");
        assertWarning(
                withoutCrd()
                        .check(
                                /* inOperator= */ true, name -> {
                                    throw KubeApiException.ofStatus(403, "CRDs are forbidden");
                                }),
                "a.camel.yaml:1",
                "are not checked. CRDs are forbidden");
        assertError(
                withoutCrd().with("crd.yaml", TENANT_CRD).check(/* inOperator= */ true, CrdSource.NONE),
                "a.camel.yaml:2",
                "Did you mean owner?");
    }

    private static CheckedFolder withoutCrd() {
        return new CheckedFolder()
                .route("a", "reconcile:tenants.example.com", "log: '${body[spec][onwer]} ${body[spec][size]}'");
    }

    private static KubeObject tenantCrd() {
        return KubeObject.of(Json.tree(
                YamlNode.document(new SourceFile("crd.yaml", TENANT_CRD)).value()));
    }

    private static String withStatus(String properties) {
        return TENANT_CRD.replace(OPEN_STATUS, "status: {type: object, properties: {%s}}".formatted(properties));
    }
}
