package dev.drover.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.component.model.connection.Kubeconfig;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.sandbox.ClusterSession;
import dev.drover.testing.Browser;
import dev.drover.testing.Cli;
import dev.drover.testing.Fixtures;
import dev.drover.testing.PodCluster;
import dev.drover.testing.Slow;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Tests rollouts and confined kubeconfigs with real Jobs. The three target clusters are the same real cluster. */
class ApplicationRolloutPodsIT extends ApplicationPodsTestBase {
    private static final List<String> CLUSTERS = List.of("test", "staging", "prod");

    @Test
    @Slow
    void aGoodVersionPassesThreeStagesInOrderAndABadOneIsRolledBackFromTheFirst() throws IOException {
        CLUSTERS.forEach(name -> createTargetWithKubeconfig(name, confinedKubeconfig(name))
                .patch(Fixtures.object("metadata: {labels: {ring: %s}}".formatted(name))));
        ManagedResource bundle =
                create(bundle("fleet"), """
                packagemanager: {name: pm, namespace: %s},
                rollout: {rollbackOnFailure: true, stages: [
                  {name: test, selector: {matchLabels: {ring: test}}, soak: 2s},
                  {name: staging, selector: {matchLabels: {ring: staging}}},
                  {name: prod, selector: {matchLabels: {ring: prod}}, approval: true}]},
                %s""".formatted(namespace, applications("text: \"{{.cluster}}\"")));

        String approval = bundle.awaitReason("ApprovalNeeded").replaceFirst(".*=", "");
        assertThat(ADMIN.kubectl("get", "sdsapplications", "-n", namespace)).doesNotContain("web-pm-prod");
        assertThat(readySince("staging")).isAfterOrEqualTo(readySince("test").plusSeconds(2));
        assertThat(ADMIN.kubectl("get", "sdsappbundle", "fleet", "-n", namespace))
                .containsPattern("prod +2/3");
        assertThat(Cli.run("status", "-n", namespace, "--kubeconfig", ADMIN.kubeconfig())
                        .out())
                .containsPattern("staging +Ready +web 1.0.0 +staging")
                .containsPattern("prod +Waiting +- +prod");
        try (Browser browser = new Browser()) {
            browser.open(operator.managementUrl() + "/resource?type=sdsappbundle&name=fleet&namespace=" + namespace);
            assertThat(browser.texts(".tiles li"))
                    .containsExactly("test\nReady\nweb 1.0.0", "staging\nReady\nweb 1.0.0", "prod\nWaiting");
            browser.screenshotInEachLook("resource-rollout");
        }
        bundle.annotate("approve-change", approval);
        bundle.awaitReady();
        assertThat(CLUSTERS)
                .allSatisfy(name -> assertThat(renderedValues("web-pm-" + name).text("text"))
                        .isEqualTo(name));
        List<String> laterJobs = laterJobs();

        edit(bundle, applications("failApply: true"));

        assertThat(bundle.awaitReason("RolledBack")).contains("the stage test failed at SDSApplication web-pm-test");
        assertThat(revisions("web-pm-test")).containsExactly("superseded", "failed", "deployed");
        assertThat(renderedValues("web-pm-test").text("text")).isEqualTo("test");
        assertThat(laterJobs()).hasSize(2).isEqualTo(laterJobs);
        assertThat(application("web-pm-prod").stored().generation()).isOne();
        assertThat(application("web-pm-prod").stored().condition("Ready").text("message"))
                .doesNotContain("drift");

        delete(bundle);
        bundle.awaitGone();
        assertThat(CLUSTERS)
                .allSatisfy(name -> assertThat(revisions("web-pm-" + name)).isEmpty());
    }

    /** Returns a kubeconfig whose account has the role admin in the test's namespace, and nothing else. */
    private String confinedKubeconfig(String account) {
        ClusterSession admin = PodCluster.admin();
        if (account.equals(CLUSTERS.get(0))) {
            admin.kubectl("create", "namespace", namespace);
        }
        admin.kubectl("create", "serviceaccount", account, "-n", namespace);
        admin.kubectl(
                "create",
                "rolebinding",
                account,
                "--clusterrole=admin",
                "--serviceaccount=%s:%s".formatted(namespace, account),
                "-n",
                namespace);
        return Json.text(Map.of(
                "clusters",
                        List.of(Map.of(
                                "cluster",
                                Kubeconfig.parse(admin.kubeconfigText()).cluster())),
                "users",
                        List.of(Map.of(
                                "user",
                                Map.of(
                                        "token",
                                        admin.kubectl("create", "token", account, "-n", namespace)
                                                .strip()))),
                "contexts", List.of(Map.of("context", Map.of("namespace", namespace)))));
    }

    private String applications(String values) {
        return "applications: [{name: web, namespace: %s, values: '%s', chart: {chartPayload: %s}}]"
                .formatted(namespace, values, chartPayload("1.0.0"));
    }

    private Instant readySince(String cluster) {
        return Instant.parse(
                application("web-pm-" + cluster).stored().condition("Ready").text("lastTransitionTime"));
    }

    private List<String> laterJobs() {
        return inTarget("jobs.batch").stream()
                .filter(job -> !job.name().contains("-pm-test"))
                .map(KubeObject::uid)
                .toList();
    }
}
