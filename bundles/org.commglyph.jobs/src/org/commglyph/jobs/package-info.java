/** Job logs, their bags of tasks and their think times. */
@NonNullByDefault
package org.commglyph.jobs;

import org.eclipse.jdt.annotation.NonNullByDefault;
