package dev.drover.sandbox.demo;

import dev.drover.sandbox.ChartRepositoryServer;
import dev.drover.sandbox.ClusterSession;
import java.util.List;

/** Demonstrates a Release: Drover installs the newest chart in a range, as a ServiceAccount of the team's. */
record ReleasesScenario(ClusterSession user, ChartRepositoryServer repository) implements DemoScenario {
    private static final String RELEASES = "releases.drover.dev";
    private static final String TEAM_NAMESPACE = NAMESPACE + "-team";

    @Override
    public String folder() {
        return "releases";
    }

    @Override
    public List<String> types() {
        return List.of(RELEASES);
    }

    /** Puts in the repository's URL, which the example cannot contain because the port is chosen at run time. */
    @Override
    public String fillIn(String manifests) {
        return manifests.replace("https://charts.example.com", repository.url());
    }

    @Override
    public void check() {
        DemoScenario.expect(
                "the greeting of greeter",
                "Hello from the team, with 1 replicas",
                user.kubectl(
                        "get",
                        "configmap",
                        "greeter",
                        "--namespace",
                        TEAM_NAMESPACE,
                        "--output",
                        "jsonpath={.data.greeting}"));
        System.out.println("The Release greeter has installed its chart as the ServiceAccount deployer.");
    }

    @Override
    public void tearDown() {
        user.kubectl("delete", RELEASES, "greeter", "--namespace", TEAM_NAMESPACE, "--timeout=2m");
        DemoScenario.expect(
                "the releases after deletion", "", user.helm("list", "--short", "--namespace", TEAM_NAMESPACE));
        System.out.println("Deleting the Release uninstalled its chart.");
    }

    @Override
    public String suggestions() {
        return """
                Delete an object of a Release, and Drover puts it back:
                  kubectl delete configmap greeter --namespace drover-demo-team
                  kubectl events --namespace drover-demo-team
                """;
    }
}
