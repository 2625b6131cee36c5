package dev.drover.library;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static dev.drover.testing.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.drover.component.model.object.KubeObject;
import dev.drover.engine.hook.HookComponent;
import dev.drover.sandbox.ClusterSession;
import dev.drover.sandbox.Tools;
import dev.drover.sandbox.Workspace;
import dev.drover.testing.Slow;
import dev.drover.testing.TestCluster;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests {@code target/drover-library.jar} as its users get it, with the example {@code camel-main}. */
class LibraryJarIT {
    private static final Path JAR = Tools.project("target/drover-library.jar");
    private static final String GREETINGS = "greetings.example.com";

    @Test
    void theJarHoldsWhatThePlugInNeedsAndNothingThatConfiguresTheApplication() throws IOException {
        try (JarFile jar = new JarFile(JAR.toFile())) {
            JavaClasses classes = new ClassFileImporter().importJar(jar);

            assertThat(LibraryClasses.neededIn(classes))
                    .filteredOn(name -> name.startsWith("dev.drover."))
                    .allMatch(classes::contain);
            noClasses()
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage("org.springframework..")
                    .check(classes);
            assertThat(jar.stream().map(JarEntry::getName))
                    .noneMatch(name -> name.matches("application\\..*|routes/.*|META-INF/spring.*|.*/sandbox/.*"));
        }
    }

    /** A class loader of its own stands for {@code mvn camel:run}, where Camel's own search misses the plug-in. */
    @Test
    void camelFindsTheComponentsOutsideTheSystemClassLoader() throws Exception {
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader withJar = new URLClassLoader(new URL[] {JAR.toUri().toURL()}, original)) {
            Thread.currentThread().setContextClassLoader(withJar);
            try (DefaultCamelContext camel = new DefaultCamelContext()) {
                camel.start();
                assertThat(camel.getComponent("hook")).isInstanceOf(HookComponent.class);
            }
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
    }

    @Test
    @Slow
    void theExampleIsBuiltOutsideTheCheckoutAndReconcilesItsKind(@TempDir Path folder) throws Exception {
        Path project = folder.resolve("greetings");
        FileUtils.copyDirectory(
                Tools.project("examples/camel-main").toFile(),
                project.toFile(),
                file -> !file.getName().equals("target"));
        addTemplateRoute(project.resolve("src/main/resources"));
        build(project, folder.resolve("repository"));
        assertThat(project.resolve("target/dependency").toFile().list())
                .noneMatch(name -> name.matches("(spring|hawtio|tomcat|grpc|sdk-core|vertx).*"));

        TestCluster.stopOperator();
        String namespace = TestCluster.newNamespace();
        Process application = start(project, namespace);
        try {
            TestCluster.apply("""
                    {apiVersion: example.com/v1, kind: Greeting, metadata: {name: ann, namespace: %s}, spec: {who: 'Ann "A": x'}}
                    """.formatted(namespace));
            eventually(() -> assertThat(greeting(namespace).condition("Ready").text("reason"))
                    .as(Files.readString(TestCluster.WORKSPACE.log("greetings")))
                    .isEqualTo("Greeted"));
            assertThat(text(namespace)).isEqualTo("Hello, Ann \"A\": x!");
            assertThat(greeting(namespace).finalizers()).hasSize(1);
            eventually(() ->
                    assertThat(TestCluster.events(greeting(namespace))).anyMatch(event -> event.startsWith("Normal")));

            eventually(() ->
                    assertThat(TestCluster.WORKSPACE.log("greetings")).content().contains("Delivered", "for ann"));

            editConfigMap(namespace);
            eventually(() -> assertThat(text(namespace)).startsWith("Hello"));

            TestCluster.ADMIN.kubectl("annotate", "-n", namespace, GREETINGS, "ann", "drover.dev/suspend=true");
            eventually(() -> assertThat(greeting(namespace).text("status")).contains("Suspended"));
            editConfigMap(namespace);
            eventually(() -> assertThat(greeting(namespace).condition("Ready").text("message"))
                    .contains("kube:apply is held back"));
            assertThat(text(namespace)).isEqualTo("edited");

            TestCluster.ADMIN.kubectl("annotate", "-n", namespace, GREETINGS, "ann", "drover.dev/suspend-");
            eventually(() -> assertThat(text(namespace)).startsWith("Hello"));

            TestCluster.ADMIN.kubectl("delete", "-n", namespace, GREETINGS, "ann", "--timeout=30s");
            assertThat(TestCluster.WORKSPACE.log("greetings")).content().contains("Goodbye, ann");

            application.destroy();
            eventually(() -> assertThat(application.isAlive()).isFalse());
            assertThat(TestCluster.get("leases.coordination.k8s.io", namespace, "greetings-custom")
                            .orElseThrow()
                            .text("spec", "holderIdentity"))
                    .isEmpty();
        } finally {
            Workspace.kill(application.toHandle());
        }
    }

    /** The library's POM resolves to other versions of the YAML and JSON parsers than the operator's does. */
    private static void addTemplateRoute(Path resources) throws IOException {
        Files.createDirectories(resources.resolve("drover"));
        Files.writeString(resources.resolve("drover/note.template.yaml"), "text: for ${body[metadata][name]}");
        Files.writeString(resources.resolve("camel/notes.camel.yaml"), """
                - from:
                    uri: hook:after-transition
                    steps:
                      - to: template:fill?name=note&output=note
                      - setBody: {simple: "${variable.note}"}
                      - to: outbox:notes
                - from: {uri: "outbox:notes", steps: [{log: "Delivered ${body}"}]}
                """);
    }

    /**
     * Installs the jar and builds the project. The local repository links to each group of the user's repository but
     * Drover's, so that downloads are shared and the user's repository does not get the jar.
     */
    private static void build(Path project, Path repository) throws Exception {
        Path camelJar = Path.of(CamelContext.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path users = Path.of(camelJar.toString().replaceFirst("/org/apache/camel/.*", ""));
        Files.createDirectories(repository);
        List<Path> links = new ArrayList<>();
        try (Stream<Path> groups = Files.list(users)) {
            for (Path group : groups.filter(path -> !path.endsWith("dev")).toList()) {
                links.add(Files.createSymbolicLink(repository.resolve(group.getFileName()), group));
            }
            maven(repository, "--file=" + Tools.project("pom.xml"), "install:install-file", "-Dfile=" + JAR);
            maven(repository, "--file=" + project, "package");
        } finally {
            for (Path link : links) {
                Files.delete(link);
            }
        }
    }

    private static void maven(Path repository, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of("mvn", "--batch-mode", "--quiet", "-Dmaven.repo.local=" + repository));
        command.addAll(List.of(arguments));
        TestCluster.WORKSPACE.run(Map.of(), command);
    }

    /** Starts the application with no more permissions than the example's roles give. */
    private static Process start(Path project, String namespace) {
        ClusterSession admin = TestCluster.ADMIN;
        String account = "--serviceaccount=" + namespace + ":greetings";
        admin.kubectl("apply", "-f", project.resolve("manifests.yaml"));
        admin.kubectl("wait", "--for=condition=Established", "crd/" + GREETINGS);
        admin.kubectl("create", "serviceaccount", "greetings", "-n", namespace);
        admin.kubectl("create", "clusterrolebinding", namespace, "--clusterrole=greetings", account);
        admin.kubectl(
                "create", "rolebinding", "election", "-n", namespace, "--clusterrole=greetings-election", account);
        String token =
                admin.kubectl("create", "token", "greetings", "-n", namespace).strip();
        Path kubeconfig = TestCluster.WORKSPACE.write(
                "greetings.kubeconfig", admin.kubeconfigText().replace(admin.token(), token));
        ClusterSession session = new ClusterSession(TestCluster.WORKSPACE, kubeconfig);
        session.kubectl("config", "set-context", "--current", "--namespace", namespace);
        return TestCluster.WORKSPACE.start(
                "greetings",
                session.environment(),
                List.of(
                        Tools.java().toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        project.resolve("target/greetings.jar").toString()));
    }

    private static KubeObject greeting(String namespace) {
        return TestCluster.get(GREETINGS, namespace, "ann").orElseThrow();
    }

    private static String text(String namespace) {
        return TestCluster.get("configmaps", namespace, "ann").orElseThrow().text("data", "greeting");
    }

    private static void editConfigMap(String namespace) {
        TestCluster.ADMIN.kubectl(
                "patch", "-n", namespace, "configmap", "ann", "-p", "{\"data\":{\"greeting\":\"edited\"}}");
    }
}
