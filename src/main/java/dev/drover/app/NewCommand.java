package dev.drover.app;

import dev.drover.component.model.DroverException;
import dev.drover.routing.dryrun.RouteEnvironment;
import dev.drover.routing.scaffold.HookSkeleton;
import dev.drover.routing.scaffold.OperatorSkeleton;
import dev.drover.routing.scaffold.ScaffoldFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Implements {@code drover new}, which writes the first files of an operator or a hook. */
@Command(
        name = "new",
        description = {
            "Writes a folder of routes that passes check and verify. No file is overwritten.",
            "",
            "operator KIND DIR  A new kind: its CRD, a route, a case and an example.",
            "hook NAME DIR      A route on a hook, and a case that reaches the hook.",
            ""
        })
final class NewCommand extends Subcommand {
    enum Subject {
        OPERATOR,
        HOOK
    }

    @Parameters(index = "0", paramLabel = "WHAT", description = "What to write: operator or hook.")
    Subject subject = Subject.OPERATOR;

    @Parameters(
            index = "1",
            paramLabel = "NAME",
            description = "The kind, as Tenant or Tenant.example.com, or the name of the hook.")
    String name = "";

    @Parameters(index = "2", paramLabel = "DIR", description = "The folder. It may already hold other routes.")
    Path folder = Path.of("");

    @Option(names = "--group", paramLabel = "GROUP", description = "The kind's API group. The default is example.com.")
    Optional<String> group = Optional.empty();

    @Option(names = "--cluster-scoped", description = "Makes the kind cluster-scoped, and not namespaced.")
    boolean clusterScoped;

    @Mixin
    ServiceAccountOption serviceAccount = new ServiceAccountOption();

    @Override
    public Integer call() {
        if (subject == Subject.HOOK && (group.isPresent() || clusterScoped)) {
            throw new DroverException("--group and --cluster-scoped are options of new operator.");
        }
        RouteEnvironment environment = offlineEnvironment();
        Map<String, String> files = switch (subject) {
            case OPERATOR -> OperatorSkeleton.of(name, group, clusterScoped).files();
            case HOOK -> HookSkeleton.of(name, environment.builtIn()).files();
        };
        List<Path> written = new ScaffoldFolder(folder, environment).add(files, serviceAccount.account());
        written.forEach(file -> print("Wrote " + file));
        printNextCommands(written);
        return 0;
    }

    private void printNextCommands(List<Path> written) {
        Path rbac = folder.resolve(ScaffoldFolder.RBAC_FILE);
        print("\nEdit the route, and test it:");
        print("  drover check " + quoted(folder));
        print("  drover verify " + quoted(folder));
        print("Grant its permissions to Drover's ServiceAccount:");
        if (serviceAccount.given.isEmpty() || !written.contains(rbac)) {
            print("  drover rbac %s --service-account %s > %s"
                    .formatted(quoted(folder), serviceAccount.given.orElse("NAMESPACE/NAME"), quoted(rbac)));
        }
        print("  kubectl apply -f " + quoted(rbac));
        print("Run it on this machine, or put it into the ConfigMap that the chart's routes.configMap names:");
        print("  drover run --drover.routes.dir=" + quoted(folder));
        print(
                "  kubectl create configmap routes -n NAMESPACE --from-file=%s --dry-run=client -o yaml | kubectl apply --server-side -f -"
                        .formatted(quoted(folder)));
        written.stream()
                .filter(file -> file.toString().endsWith(OperatorSkeleton.EXAMPLE_ENDING))
                .forEach(example -> {
                    print("Create a resource, once Drover has installed the CRD:");
                    print("  kubectl apply -f " + quoted(example));
                });
    }

    /** Quotes a path for a shell, if it needs that. */
    private static String quoted(Path path) {
        String text = path.toString();
        return text.matches("[-\\w./]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
