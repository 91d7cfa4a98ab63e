export { guardExpress } from './guard-express.js';
