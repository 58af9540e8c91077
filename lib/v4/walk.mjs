// estree-walker has only the `import` condition in its `exports`, so `require` reaches it through this module.
export { walk } from 'estree-walker';
