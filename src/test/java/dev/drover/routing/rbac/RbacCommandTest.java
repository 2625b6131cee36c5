package dev.drover.routing.rbac;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.routing.source.SourceFile;
import dev.drover.routing.source.YamlNode;
import dev.drover.sandbox.Tools;
import dev.drover.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the rules that {@code drover rbac} derives, and what it says about those that it cannot derive. */
class RbacCommandTest {
    private static final String CRD = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: teams.example.com}
            spec:
              group: example.com
              scope: Cluster
              names: {kind: Team, plural: teams}
              versions:
                - name: v1
                  schema:
                    openAPIV3Schema:
                      properties:
                        spec:
                          properties:
                            members: {items: {properties: {name: {type: string}, role: {enum: [view, edit]}}}}
            """;
    private static final List<String> OF_THE_KIND = List.of(
            "events: create",
            "customresourcedefinitions.apiextensions.k8s.io [teams.example.com]: get create patch",
            "teams.example.com: get list watch patch delete",
            "teams/status.example.com: patch");
    private static final String BINDING = "apiVersion: \"rbac.authorization.k8s.io/v1\", kind: \"RoleBinding\"";
    private static final String CHILDREN =
            "- to: kube:apply-children?objects=${variable.x}&types=rolebindings.rbac.authorization.k8s.io&output=c";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            kube:get?type=secrets&name=a&output=o                       | secrets: get list watch
            kube:get?type=secrets&name=a&fresh=true&output=o            | secrets [a]: get
            kube:get?type={{my.type:pods}}&name=${body}&fresh=true      | pods: get
            kube:get?refs=[{type: pods, name: a}]&output=o              | pods: get list watch
            kube:list?type=nodes&fresh=true&output=o                    | nodes: list
            kube:patch?type=pods&name=a&status=true&patch={}            | pods: get list watch; pods/status: patch
            kube:modify?type=configmaps&name=a&patch={}                 | configmaps: get list watch create; configmaps [a]: patch
            kube:patch?patch={}                                         |
            kube:create?object={apiVersion: v1, kind: Endpoints}        | endpoints: create
            kube:apply?object={apiVersion: v1, kind: Pod}&createNamespace=true | pods: get list watch create patch; namespaces: get create
            kube:apply?object=${variable.x}&cluster=${variable.target}  |
            kube:apply-children?objects=${variable.x}&types=jobs.batch  | jobs.batch: get list watch create patch delete
            job:start?name=a&manifest=${variable.x}                     | jobs.batch: create
            job:delete?name=a                                           | jobs.batch: get list watch delete; pods: list watch; events: list
            job:log?name=a&output=o                                     | pods: list; pods/log: get
            """)
    void aStepGetsExactlyTheVerbsThatItUses(String uri, String expected) throws IOException {
        Cli result = rbac("- to: '" + uri + "'");

        assertThat(rulesBeyondTheKind(result))
                .containsExactlyInAnyOrder(expected == null ? new String[0] : expected.split("; "));
        assertThat(result.err()).doesNotContain("Cannot tell");
    }

    @Test
    void theKindOfAnObjectIsFollowedThroughTemplatesVariablesAndRoutes() throws IOException {
        Files.writeString(
                folder.resolve("web.template.yaml"),
                "{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: '${body[metadata][name]}'}}");
        Files.writeString(folder.resolve("apply.camel.yaml"), """
                - route: {id: apply, from: {uri: "direct:apply", steps: [to: "kube:create?object=${variable.x}"]}}
                """);
        Cli result = rbac("""
                - to: template:fill?name=web&output=x
                - to: direct:apply
                - setVariable: {name: x, jq: '{apiVersion: "v1", kind: "Service", metadata: {ownerReferences: [{apiVersion: "v1", kind: "Node"}]}}'}
                - filter:
                    simple: ${variable.deleting}
                    steps:
                      - setVariable:
                          name: x
                          simple: |
                            apiVersion: v1
                            kind: ConfigMap
                            metadata: {name: "a-${body[metadata][name]}"}
                - to: direct:apply
                - to: kube:list?type=pods&fresh=true&output=pods
                - split: {simple: "${variable.pods}", steps: [to: "kube:delete?object=${body}"]}
                """);

        assertThat(rulesBeyondTheKind(result))
                .containsExactlyInAnyOrder(
                        "ingresses.networking.k8s.io: create",
                        "services: create",
                        "configmaps: create",
                        "pods: get list delete");
        assertThat(result.err()).doesNotContain("Cannot tell");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            "ClusterRole" as $k | [{apiVersion: "v1", kind: "Namespace"}, (.spec.members[]? | {B, a: ("\\(.role + ")")" | dnslabel), roleRef: {kind: $k, name: .role}})] # edit, view
            (.spec.members // []) | map(select(.name != "") | {B} + {roleRef: {kind: "ClusterRole", name: (.role // "admin")}})       # admin, edit, view
            def binding($name): {B, roleRef: {kind: "ClusterRole", $name}}; [binding("a")] + [binding("b")]                            # a, b
            [.spec.members[] as $m | {B, roleRef: {kind: "ClusterRole", name: (if $m.name == "x" then "a" else "t-" + $m.role end)}}]  # a, t-edit, t-view
            [{B, roleRef: {kind: "ClusterRole", name: "view"}} | .metadata.name = "a"]                                                 # view
            """)
    void bindIsLimitedToTheRolesThatEnumsAndLiteralsGive(String jq, String roles) throws IOException {
        Cli result =
                rbac("- setVariable: {name: x, jq: '%s'}\n%s".formatted(jq.replace("{B", "{" + BINDING), CHILDREN));

        assertThat(rulesBeyondTheKind(result))
                .containsExactlyInAnyOrder(
                        "rolebindings.rbac.authorization.k8s.io: get list watch create patch delete",
                        "clusterroles.rbac.authorization.k8s.io [%s]: bind".formatted(roles));
        assertThat(result.err()).doesNotContain("Cannot tell");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[.spec.members[] | {B, roleRef: {name: .name}}]",
                ".spec.objects",
                "reduce .a[] as $a ([]; . + [$a])",
                "[{B",
                "\"open"
            })
    void bindIsNotGrantedOnRolesThatAResourceMayChoose(String jq) throws IOException {
        Cli result =
                rbac("- setVariable: {name: x, jq: '%s'}\n%s".formatted(jq.replace("{B", "{" + BINDING), CHILDREN));

        assertThat(rulesBeyondTheKind(result)).noneMatch(rule -> rule.endsWith("bind"));
        assertThat(result.err()).contains("teams.camel.yaml:7: warning: Cannot tell which roles");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            to: "kube:apply?object=${body[spec][object]}"                 | the apiVersion and kind of what kube:apply gets
            to: "kube:get?refs=${body[spec][refs]}&output=o"              | the types in refs
            to: "kube:list?type={{my.type}}&output=o"                     | which type
            to: "kube:create?object={apiVersion: a.io/v1, kind: Mouse}"   | is guessed from its kind
            to: "kube:apply-children?types=roles.rbac.authorization.k8s.io&objects=${body[x]}" | escalate
            to: "kubernetes-pods:///?operation=listPods"                  | what kubernetes-pods
            to: "direct:missing"                                          | No route starts from direct:missing
            to: "direct:stack-converge"                                   | built-in steps
            toD: "${body[spec][uri]}"                                     | is computed
            to: "{{my.uri}}"                                              | is computed
            recipientList: {simple: "${body[spec][uri]}"}                 | is computed
            """)
    void whatCannotBeDerivedIsReportedAtItsLine(String step, String message) throws IOException {
        assertThat(rbac("- " + step).err().lines())
                .anySatisfy(line -> assertThat(line).contains("teams.camel.yaml:6: warning:", message));
    }

    @Test
    void aReleaseNeedsHelmsSecretsUnlessItHasAServiceAccount() throws IOException {
        String steps =
                "- setVariable: {name: desired, constant: '{chart: {name: a}%s}'}\n- to: direct:release-converge";

        Cli own = rbac(steps.formatted(""));
        assertThat(rulesBeyondTheKind(own))
                .containsExactlyInAnyOrder(
                        "secrets: get list watch create update patch delete",
                        "configmaps: get list watch",
                        "namespaces: get create");
        assertThat(own.err()).contains("teams.camel.yaml:7: warning: Cannot tell which objects the Helm chart has");
        assertThat(rulesBeyondTheKind(rbac(steps.formatted(", serviceAccountName: deployer"))))
                .containsExactlyInAnyOrder(
                        "secrets: get list watch",
                        "configmaps: get list watch",
                        "namespaces: get",
                        "serviceaccounts [deployer]: impersonate");
    }

    @Test
    void theTenantExampleMayBindOnlyTheRolesOfItsEnum() {
        Cli result = Cli.run("rbac", Tools.project("examples/routes/tenant"));

        assertThat(rules(documents(result).get(0).at("rules")))
                .contains(
                        "clusterroles.rbac.authorization.k8s.io [admin, edit, view]: bind",
                        "namespaces: get list watch create patch delete",
                        "resourcequotas: get list watch create patch delete",
                        "secrets: get list watch create update patch delete");
        assertThat(result.err()).contains("Helm chart").doesNotContain("which roles", "computed", "in Kubernetes");
    }

    @Test
    void aHookNeedsOnlyItsOwnStepsAndNoCrdThatItDoesNotReconcile() throws IOException {
        Files.writeString(folder.resolve("crd.yaml"), CRD);
        Files.writeString(folder.resolve("hook.camel.yaml"), """
                - route: {id: mark, from: {uri: "hook:after-addon-install", steps: [to: "kube:patch?patch={}"]}}
                """);

        assertThat(rules(documents(Cli.run("rbac", folder)).get(0).at("rules")))
                .containsExactly("hotplugs.hotplug.kubecube.io: get list watch patch");
    }

    @Test
    void eachRoleIsBoundOnlyWhereItIsNeeded() throws IOException {
        List<KubeObject> documents = documents(rbac(
                "- log: '{{secret:crm/token}}'",
                "--service-account=ops/drover",
                "--name=teams",
                "--drover.namespaces=shop"));

        assertThat(documents)
                .extracting(object -> object.kind() + " " + object.namespace() + "/" + object.name())
                .containsExactly(
                        "ClusterRole /teams",
                        "ClusterRoleBinding /teams",
                        "ClusterRole /teams-namespaced",
                        "RoleBinding shop/teams-namespaced",
                        "Role ops/teams",
                        "RoleBinding ops/teams");
        assertThat(rules(documents.get(2).at("rules"))).containsExactly("events: create");
        assertThat(rules(documents.get(4).at("rules"))).containsExactly("secrets [crm]: get");
        assertThat(documents.get(1).at("subjects"))
                .isEqualTo(List.of(Map.of("kind", "ServiceAccount", "name", "drover", "namespace", "ops")));
    }

    @Test
    void theChartsValuesHaveTheSameRules() throws IOException {
        assertThat(rules(documents(rbac("- log: a", "--format=values")).get(0).at("rbac", "extraRules")))
                .isEqualTo(OF_THE_KIND);
        assertThat(rules(documents(rbac(
                                "- log: a",
                                "--format=values",
                                "--drover.namespaces=shop",
                                "--drover.crds.install=false"))
                        .get(0)
                        .at("rbac", "extraClusterRules")))
                .isEqualTo(OF_THE_KIND.subList(2, 4));
    }

    /** Runs the command on a kind whose steps start at line 6. */
    private Cli rbac(String steps, String... options) throws IOException {
        Files.writeString(folder.resolve("crd.yaml"), CRD);
        Files.writeString(folder.resolve("teams.camel.yaml"), """
                - route:
                    id: teams
                    from:
                      uri: reconcile:teams.example.com
                      steps:
                """ + steps.indent(8));
        return Cli.run(
                Stream.concat(Stream.of("rbac", folder), Stream.of(options)).toArray());
    }

    private static List<String> rulesBeyondTheKind(Cli result) {
        // Every kind creates Events, so a step that lists them widens that rule.
        List<String> rules = rules(documents(result).get(0).at("rules")).stream()
                .flatMap(rule -> rule.equals("events: list create")
                        ? Stream.of("events: create", "events: list")
                        : Stream.of(rule))
                .toList();
        assertThat(rules).containsAll(OF_THE_KIND);
        return rules.stream().filter(rule -> !OF_THE_KIND.contains(rule)).toList();
    }

    private static List<KubeObject> documents(Cli result) {
        return YamlNode.parse(new SourceFile("output", result.assertSuccessAndGetOutput())).stream()
                .map(document -> KubeObject.of(Json.object(document.value())))
                .toList();
    }

    private static List<String> rules(Object rules) {
        return Json.array(rules).stream()
                .map(Json::object)
                .map(rule -> "%s%s: %s"
                        .formatted(
                                (Json.array(rule.get("resources")).get(0) + "."
                                                + Json.array(rule.get("apiGroups"))
                                                        .get(0))
                                        .replaceFirst("\\.$", ""),
                                rule.containsKey("resourceNames") ? " " + rule.get("resourceNames") : "",
                                Json.array(rule.get("verbs")).stream()
                                        .map(String::valueOf)
                                        .collect(Collectors.joining(" "))))
                .toList();
    }
}
