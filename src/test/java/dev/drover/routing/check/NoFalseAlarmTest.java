package dev.drover.routing.check;

import static dev.drover.routing.check.CheckedFolder.FULL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.routing.source.RouteElement;
import dev.drover.routing.source.RouteExport;
import org.junit.jupiter.api.Test;

/** Tests that routes which are known to work pass the check. */
class NoFalseAlarmTest {
    @Test
    void aCopyOfEveryBuiltInRoutePassesAsACustomRoute() {
        CheckedFolder folder = new CheckedFolder();
        FULL.builtIn().routes().stream()
                .map(RouteElement::id)
                .forEach(id -> folder.with(id + ".camel.yaml", RouteExport.of(FULL.builtIn(), id)));
        assertThat(folder.check(FULL)).isEmpty();
    }
}
