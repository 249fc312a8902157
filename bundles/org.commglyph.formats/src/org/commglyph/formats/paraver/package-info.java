/** Paraver traces: NAME.prv, with the labels of NAME.pcf and the thread names of NAME.row. */
@NonNullByDefault
package org.commglyph.formats.paraver;

import org.eclipse.jdt.annotation.NonNullByDefault;
