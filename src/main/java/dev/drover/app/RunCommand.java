package dev.drover.app;

import dev.drover.component.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import picocli.CommandLine.Command;
import picocli.CommandLine.Unmatched;

/** {@code drover run}. */
@Command(
        name = "run",
        description = {
            "Runs the operator against the cluster of KUBECONFIG, or of its Pod.",
            "Takes settings as --drover.NAME=VALUE; application.yaml describes them."
        })
final class RunCommand implements Callable<Integer> {

    @Unmatched
    List<String> settings = new ArrayList<>();

    @Override
    public Integer call() {
        try {
            for (String setting : settings) {
                if (!setting.matches("(?s)--[^=]+=.*")) {
                    throw new Problem("\"%s\" is not a setting. Write it as --NAME=VALUE.".formatted(setting));
                }
            }
            SpringApplication.run(Operator.class, settings.toArray(String[]::new));
            return 0;
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(RunCommand.class).debug("The start failed", e);
            System.err.println("drover: " + StartFailure.describe(e));
            return 1;
        }
    }
}
