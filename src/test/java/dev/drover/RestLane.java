package dev.drover;

import org.junit.platform.suite.api.ExcludeClassNamePatterns;
import org.junit.platform.suite.api.IncludeClassNamePatterns;
import org.junit.platform.suite.api.IncludeEngines;
import org.junit.platform.suite.api.SelectPackages;
import org.junit.platform.suite.api.Suite;

/** Every other integration test. */
@Suite
@SelectPackages("dev.drover")
@IncludeEngines("junit-jupiter")
@IncludeClassNamePatterns(".*IT")
@ExcludeClassNamePatterns(PodsLane.CLASSES)
class RestLane {}
