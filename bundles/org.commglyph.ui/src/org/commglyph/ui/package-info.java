/** The perspective, the Patterns view, and what all our views share. */
@NonNullByDefault
package org.commglyph.ui;

import org.eclipse.jdt.annotation.NonNullByDefault;
