/** Job logs as tables, figures and a page. */
@NonNullByDefault
package org.commglyph.jobs.show;

import org.eclipse.jdt.annotation.NonNullByDefault;
