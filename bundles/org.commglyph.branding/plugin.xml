<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="product" point="org.eclipse.core.runtime.products">
    <product name="Commglyph" application="org.eclipse.ui.ide.workbench">
      <property name="appName" value="Commglyph"/>
      <property name="windowImages" value="icons/small.svg,icons/commglyph.svg"/>
      <property name="aboutImage" value="icons/commglyph.svg"/>
      <property name="aboutText" value="Commglyph 0.1.0&#10;Shows how a parallel program communicates.&#10;&#10;Built on Eclipse Trace Compass; under the EPL 2.0.&#10;See Help &gt; Manual, and NOTICE.md in its folder."/>
      <property name="preferenceCustomization" value="plugin_customization.ini"/>
      <property name="cssTheme" value="org.eclipse.e4.ui.css.theme.e4_default"/>
      <property name="applicationCSSResources" value="platform:/plugin/org.eclipse.ui.themes/images/"/>
    </product>
  </extension>
  <extension point="org.eclipse.ui.startup">
    <startup class="org.commglyph.branding.FirstStart"/>
  </extension>
  <!-- The product has no help system, builds nothing, and gets its workspace from the command. -->
  <extension point="org.eclipse.ui.perspectiveExtensions">
    <perspectiveExtension targetID="*">
      <hiddenMenuItem id="org.eclipse.ui.help.helpContents"/>
      <hiddenMenuItem id="org.eclipse.ui.help.helpSearch"/>
      <hiddenMenuItem id="org.eclipse.ui.help.dynamicHelp"/>
      <hiddenMenuItem id="project"/>
      <hiddenMenuItem id="org.eclipse.ui.file.openWorkspace"/>
      <hiddenMenuItem id="converstLineDelimitersTo"/>
    </perspectiveExtension>
    <perspectiveExtension targetID="org.commglyph.ui.perspective">
      <view id="org.eclipse.pde.runtime.LogView" relative="org.eclipse.ui.navigator.ProjectExplorer" relationship="stack" visible="false"/>
    </perspectiveExtension>
  </extension>
  <!-- Trace Compass's own product has this entry; its plug-ins do not. -->
  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="menu:file?after=new.ext">
      <command commandId="org.eclipse.linuxtools.tmf.ui.openFile" label="Open Trace..." mnemonic="T"/>
    </menuContribution>
    <menuContribution locationURI="menu:help?after=helpStart">
      <command commandId="org.commglyph.branding.manual" mnemonic="M"/>
      <command commandId="org.eclipse.ui.views.showView" label="Error Log" mnemonic="L">
        <parameter name="org.eclipse.ui.views.showView.viewId" value="org.eclipse.pde.runtime.LogView"/>
      </command>
    </menuContribution>
  </extension>
  <extension point="org.eclipse.ui.commands">
    <command id="org.commglyph.branding.manual" name="Manual" description="Open Commglyph's manual in a browser"
        categoryId="org.eclipse.ui.category.help" defaultHandler="org.commglyph.branding.ShowManual"/>
  </extension>
  <extension point="org.eclipse.core.contenttype.contentTypes">
    <content-type id="org.commglyph.branding.c" name="C and C++" file-extensions="c,h,cc,ci,cpp,cxx,cu,hh,hpp,hxx"
        base-type="org.eclipse.core.runtime.text" priority="low"/>
    <content-type id="org.commglyph.branding.fortran" name="Fortran" file-extensions="f90,f95,f03,f08"
        base-type="org.eclipse.core.runtime.text" priority="low"/>
    <content-type id="org.commglyph.branding.fixedFortran" name="Fortran in Fixed Form" file-extensions="f,for,f77"
        base-type="org.eclipse.core.runtime.text" priority="low"/>
    <content-type id="org.commglyph.branding.python" name="Python" file-extensions="py"
        base-type="org.eclipse.core.runtime.text" priority="low"/>
  </extension>
  <extension point="org.eclipse.ui.genericeditor.presentationReconcilers">
    <presentationReconciler contentType="org.commglyph.branding.python" class="org.commglyph.branding.SourceColouring:PYTHON"/>
    <presentationReconciler contentType="org.commglyph.branding.c" class="org.commglyph.branding.SourceColouring:C"/>
    <presentationReconciler contentType="org.commglyph.branding.fortran" class="org.commglyph.branding.SourceColouring:FORTRAN"/>
    <presentationReconciler contentType="org.commglyph.branding.fixedFortran" class="org.commglyph.branding.SourceColouring:FIXED_FORTRAN"/>
  </extension>
  <!-- The dark theme's tool bars are black on black unless these two are defined. -->
  <extension point="org.eclipse.ui.themes">
    <colorDefinition id="org.eclipse.ui.workbench.DARK_BACKGROUND" label="Dark Background" value="72,72,76" isEditable="false"/>
    <colorDefinition id="org.eclipse.ui.workbench.DARK_FOREGROUND" label="Dark Foreground" value="238,238,238" isEditable="false"/>
  </extension>
</plugin>
