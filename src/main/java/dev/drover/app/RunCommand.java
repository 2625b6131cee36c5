package dev.drover.app;

import dev.drover.app.operator.KubeWiring;
import dev.drover.app.operator.OperatorApplication;
import dev.drover.app.settings.LoadedSettings;
import java.util.List;
import org.springframework.boot.SpringApplication;
import picocli.CommandLine.Command;

/** Implements {@code drover run}, which starts the operator. */
@Command(
        name = "run",
        description = {
            "Runs the operator against the cluster that KUBECONFIG names, or else the cluster that its Pod is in.",
            "Give settings as --drover.NAME=VALUE. The file application.yaml describes every setting."
        })
final class RunCommand extends Subcommand {
    @Override
    public Integer call() {
        start(arguments);
        return 0;
    }

    static void start(List<String> settings) {
        // Called only for its check: it throws if an argument is not of the form --NAME=VALUE.
        var unused = LoadedSettings.parse(settings);
        SpringApplication.run(
                new Class<?>[] {KubeWiring.class, OperatorApplication.class}, settings.toArray(String[]::new));
    }
}
