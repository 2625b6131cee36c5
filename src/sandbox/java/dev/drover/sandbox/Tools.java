package dev.drover.sandbox;

import static java.util.stream.Collectors.joining;

import dev.drover.sandbox.installed.InstalledTools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Locates the pinned programs that {@code ./drover} installs, and builds an environment in which those programs do not
 * touch the user's own files.
 */
public final class Tools {
    public static final String ETCD_34 = "3.4.16";
    public static final String ETCD_35 = "3.5.16";

    private Tools() {}

    public static Path program(String name) {
        return folder().resolve("main").resolve("bin").resolve(name);
    }

    public static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    /**
     * Returns Helm 3, in the version of the Helm library in KubeCube's Hotplug controller. The migration tests use it.
     */
    public static Path helm3() {
        return folder().resolve("helm3").resolve("bin").resolve("helm");
    }

    /**
     * Returns the folder of etcd 3.3, which has no learners (members without a vote). The tests of etcd upgrades use
     * it.
     */
    public static Path etcd33() {
        return folder().resolve("etcd33").resolve("bin");
    }

    /** Returns the folder of etcd 3.5, which {@code ./drover} can unpack only on Debian. */
    public static Optional<Path> etcd35() {
        return Optional.of(folder().resolve("etcd35")).filter(Files::isDirectory);
    }

    /** Returns the newest version of etcd for which the sandbox's node has an image. */
    public static String etcdVersion() {
        return etcd35().isPresent() ? ETCD_35 : ETCD_34;
    }

    /** Returns the folder of Kubernetes 1.33, from which a slow test upgrades. Only {@code -Dfull} installs it. */
    public static Path earlierKubernetes() {
        return folder().resolve("kubernetes-1.33.4").resolve("bin");
    }

    /**
     * Returns the folder of OpenSSH from conda-forge. Debian's package is not used, because installing it would start
     * an SSH server on this machine.
     */
    public static Path openssh() {
        return folder().resolve("openssh").resolve("bin");
    }

    /** Returns Java 25, which the operator image has. */
    public static Path imageJava() {
        return folder().resolve("java25/lib/jvm/bin/java");
    }

    public static Path prometheus() {
        return folder().resolve("prometheus").resolve("bin").resolve("prometheus");
    }

    /** Returns a program from the Python environment that has moto and cfn-lint. */
    public static Path aws(String name) {
        return folder().resolve("aws").resolve("bin").resolve(name);
    }

    /**
     * Resolves a path in this checkout. Maven runs the tests in the checkout's root folder, and {@code ./drover} passes
     * that folder in the system property {@code drover.project}.
     */
    public static Path project(String path) {
        return Path.of(System.getProperty("drover.project", ""))
                .toAbsolutePath()
                .resolve(path);
    }

    public static Path cache() {
        return folder().resolve("..").normalize();
    }

    /**
     * Returns the environment variables that point kubectl and Helm at one cluster.
     *
     * @param state the folder in which kubectl and Helm keep their caches and settings
     */
    public static Map<String, String> environment(Path kubeconfig, Path state) {
        Map<String, String> environment = new LinkedHashMap<>();
        environment.put("KUBECONFIG", kubeconfig.toString());
        environment.put("KUBECACHEDIR", state.resolve("kubecache").toString());
        for (String home : List.of("HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME")) {
            environment.put(home, state.resolve("helm").toString());
        }
        return environment;
    }

    /** Returns shell commands that export the variables and put the pinned programs on the PATH. */
    public static String shellExports(Map<String, String> variables) {
        return variables.entrySet().stream()
                        .map(variable -> "export %s=%s%n".formatted(variable.getKey(), quoted(variable.getValue())))
                        .collect(joining())
                + "export PATH=" + quoted(programsFolder()) + ":\"$PATH\"\n";
    }

    public static String quoted(Object text) {
        return "'" + text.toString().replace("'", "'\\''") + "'";
    }

    private static Path folder() {
        return InstalledTools.folder();
    }

    /** Returns the folder that holds the pinned programs. */
    public static Path programsFolder() {
        return program("");
    }

    public static Path projectRoot() {
        return project("");
    }

    /** Returns Debian's image registry, which only {@code ./drover test} unpacks. */
    public static Path registry() {
        return folder().resolve("registry/usr/bin/docker-registry");
    }
}
