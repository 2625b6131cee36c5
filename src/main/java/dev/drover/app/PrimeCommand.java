package dev.drover.app;

import dev.drover.app.operator.Priming;
import java.io.IOException;
import picocli.CommandLine.Command;

/** {@code drover prime}, which the image's build runs. */
@Command(name = "prime", hidden = true)
final class PrimeCommand extends Subcommand {
    @Override
    public Integer call() throws IOException {
        Priming.run();
        return 0;
    }
}
